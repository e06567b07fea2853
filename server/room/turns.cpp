// The part of Room that carries out what peers send, each in its turn.

#include "common/wire/canvas_codec.hpp"
#include "common/wire/command_codec.hpp"
#include "server/room/peer.hpp"
#include "server/room/room.hpp"

namespace hanji::server {
namespace {

// Effort is counted in commands plus the tiles that they write.
constexpr std::size_t effort_per_turn = 512;
constexpr std::size_t effort_per_work = 8192;
constexpr std::size_t effort_per_message = 4;

constexpr std::size_t max_open_requests = 4;

bool can_take_turn(const Peer& peer) {
    const bool waits = peer.waiting && peer.waiting->stage != Peer::Waiting::Stage::read;
    return !peer.starved && !peer.failure && !waits && !peer.throttled &&
           peer.jobs_running + peer.outbox.posted() < max_open_requests;
}

}  // namespace

bool Room::wants_input(PeerId id) const {
    const Peer* peer = find(id);
    return peer != nullptr && peer->starved && !peer->failure;
}

void Room::receive(PeerId id, std::string_view bytes) {
    Peer* peer = find(id);
    if (peer == nullptr || bytes.empty()) return;
    peer->input.feed(bytes);
    peer->starved = false;
    queue_turn(*peer);
}

void Room::queue_turn(Peer& peer) {
    if (can_take_turn(peer) && !std::exchange(peer.has_turn_queued, true))
        turns_.push_back(peer.id);
}

bool Room::has_work() const {
    return !turns_.empty() && !journal_.is_batch_full();
}

void Room::work(Time now) {
    // First, so that a late move finds its turn gone.
    if (now >= clock_held_until_ && journal_.keep_time(now, !roster_.empty()))
        has_unsaved_commands_ = true;
    while (!throttled_.empty() && throttled_.begin()->first <= now) {
        Peer* peer = find(throttled_.extract(throttled_.begin()).mapped());
        if (peer == nullptr) continue;
        peer->throttled = false;
        queue_turn(*peer);
    }
    for (std::size_t effort = 0; effort < effort_per_work && has_work();) {
        Peer* peer = find(turns_.front());
        turns_.pop_front();
        if (peer == nullptr) continue;
        peer->has_turn_queued = false;
        const auto spent = take_turn(*peer, now);
        if (!spent) dismiss(*peer, spent.error());
        effort += spent.value_or(0);
        queue_turn(*peer);
    }
    publish_roster(now);
}

Result<std::size_t> Room::take_turn(Peer& peer, Time now) {
    std::size_t effort = 0;
    while (effort < effort_per_turn && can_take_turn(peer) && !journal_.is_batch_full()) {
        if (peer.received) {
            effort += run_commands(peer, effort_per_turn - effort, now);
        } else {
            HANJI_TRY(read_message(peer));
            effort += effort_per_message;
        }
    }
    return effort;
}

Result<> Room::read_message(Peer& peer) {
    HANJI_ASSIGN(const auto packet, peer.input.next(limits_.packet_bytes));
    if (!packet) {
        peer.starved = true;
        // Its next commands must not wait until everyone else has been served.
        woken_.push_front(peer.id);
        return {};
    }
    auto received = std::make_unique<Peer::Received>();
    const proto::ClientMessage& message = received->message;
    if (!parse_message(*packet, received->message)) {
        return fail("a packet is no ClientMessage, or has text that is not UTF-8");
    }
    switch (message.kind_case()) {
        case proto::ClientMessage::kCommands: {
            constexpr std::uint64_t max_counter = std::uint64_t{1} << 62;
            const std::uint64_t first = message.commands().first_counter();
            if (first == 0 || first > max_counter)
                return fail("commands are counted from 1, not {}", first);
            if (peer.hello.archive_only)
                return fail(ErrorKind::forbidden, "this connection may only read the log");
            peer.received = std::move(received);
            return {};
        }
        case proto::ClientMessage::kCursor:
            roster_.move_cursor(peer.id, decode(message.cursor()));
            return {};
        case proto::ClientMessage::kRequest: handle_request(peer, message.request()); return {};
        case proto::ClientMessage::kGoodbye:
            clients_.forget(peer.hello.client);
            return fail("goodbye");
        case proto::ClientMessage::kHello: return fail("a connection has only one Hello");
        default:
            return fail(ErrorKind::unsupported,
                        "this server does not know that message; upgrade it");
    }
}

std::size_t Room::run_commands(Peer& peer, std::size_t effort_budget, Time now) {
    const proto::Commands& message = peer.received->message.commands();
    ClientRecord& client = clients_.edit(peer.hello.client, peer.hello.name, now);
    client.connected = true;
    client.strict = peer.hello.strict;
    client.confirm(message.settled());

    std::size_t effort = 0;
    Command command;
    int& done = peer.received->commands_done;
    for (; done < message.commands_size() && effort < effort_budget && !peer.throttled &&
           !journal_.is_batch_full();
         ++done) {
        ++effort;
        const std::uint64_t counter = message.first_counter() + done;
        if (counter <= client.counter) continue;
        const auto decoded = check_limits(message.commands(done)).and_then([&] {
            return decode(message.commands(done), command);
        });
        const auto spent =
            decoded ? run_command(peer, client, command, now) : fail(decoded.error());
        if (!spent) break;
        peer.waiting.reset();
        client.counter = counter;
        has_unsaved_commands_ = true;
        if (limits_.commands_per_second > 0) charge(peer, now);
        if (!*spent) client.refuse(counter, spent->error());
        effort += spent->value_or(0);
    }
    if (done == message.commands_size()) peer.received.reset();
    return effort;
}

std::optional<Result<std::size_t>> Room::run_command(Peer& peer, ClientRecord& client,
                                                     const Command& command, Time now) {
    if (client.halted) return fail("an earlier command was refused");
    HANJI_TRY(check_permission(peer.hello.grant.role, policy_, command));
    HANJI_TRY(journal_.check_kind_of_room(command.verb));
    if (!RestorePlan::is_needed_for(command.verb)) return journal_.run(command, client, now);
    if (const auto waited = std::exchange(peer.waiting, nullptr)) {
        return waited->outcome.and_then([&] { return journal_.run(waited->plan, client, now); });
    }
    HANJI_ASSIGN(RestorePlan plan, RestorePlan::make(command, journal_.moment(), journal_.seq()));
    peer.waiting = std::make_shared<Peer::Waiting>(Peer::Waiting{.plan = std::move(plan)});
    start_restore_if_ready(peer);
    return std::nullopt;
}

void Room::start_restore_if_ready(Peer& peer) {
    using Stage = Peer::Waiting::Stage;
    if (!peer.waiting || peer.waiting->stage != Stage::planned ||
        peer.waiting->plan.needs() > feed_.head().seq)
        return;
    peer.waiting->stage = Stage::reading;
    jobs_.emplace_back([id = peer.id, waiting = peer.waiting](Archive& archive) {
        waiting->outcome = waiting->plan.read(archive);
        return [id, waiting](Room& room) {
            waiting->stage = Stage::read;
            if (Peer* asker = room.find(id)) room.queue_turn(*asker);
        };
    });
}

Result<> Room::check_limits(const proto::Command& message) const {
    if (stored_bytes_ >= limits_.stored_bytes) {
        return fail(
            ErrorKind::full,
            "the room has reached its limit of {} bytes; hanji fork --no-history makes a small "
            "copy",
            limits_.stored_bytes);
    }
    if (message.text().size() > limits_.text_bytes) {
        return fail("the text has {} bytes, and this server's limit is {}", message.text().size(),
                    limits_.text_bytes);
    }
    if (message.has_block() && unpacked_size(message.block()) > limits_.unpacked_bytes) {
        return fail("the block unpacks to more than this server's limit of {} bytes",
                    limits_.unpacked_bytes);
    }
    return {};
}

void Room::charge(Peer& peer, Time now) {
    // A short burst is free, which also makes up for timers that fire late.
    constexpr Duration burst{100};
    const auto cost = std::chrono::microseconds(1'000'000 / limits_.commands_per_second);
    peer.paid_until = std::max<decltype(peer.paid_until)>(peer.paid_until, now - burst) + cost;
    peer.throttled = peer.paid_until > now;
    if (peer.throttled) throttled_.emplace(std::chrono::ceil<Duration>(peer.paid_until), peer.id);
}

}  // namespace hanji::server
