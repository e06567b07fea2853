#include "server/sequencer/sequencer.hpp"

#include "common/drawing/table.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/command_codec.hpp"
#include "server/peer/client_message.hpp"
#include "server/sequencer/sender.hpp"

namespace hanji::server {
namespace {

using Stage = Sender::Restore::Stage;

// Effort is counted in commands plus the tiles that they write.
constexpr std::size_t effort_per_turn = 512;
constexpr std::size_t effort_per_work = 8192;
constexpr std::size_t effort_per_message = 4;

}  // namespace

Sequencer::Sequencer(StoredRoom stored, SequencerLimits limits, Delegate& delegate)
    : limits_(limits),
      delegate_(delegate),
      journal_(std::move(stored.journal)),
      clients_(std::move(stored.clients)),
      durable_seq_(journal_.seq()),
      stored_bytes_(stored.stored_bytes) {}

Sequencer::~Sequencer() = default;

Sender* Sequencer::find(PeerId id) const {
    const auto found = senders_.find(id);
    return found == senders_.end() ? nullptr : found->second.get();
}

Result<> Sequencer::check(const Hello& hello) {
    const ClientRecord* client = clients_.find(hello.client);
    if (client != nullptr && !is_same_person(client->name, hello.name))
        return fail(ErrorKind::forbidden, "this client id belongs to another name");
    if (client == nullptr && hello.sending_since &&
        clients_.may_have_expired(*hello.sending_since)) {
        return fail(
            "this session has expired, so the room cannot tell which of its edits it has; join "
            "again");
    }
    return {};
}

void Sequencer::join(PeerId id, const Hello& hello) {
    if (ClientRecord* client = clients_.find(hello.client)) {
        client->connected = true;
        client->confirm(hello.settled);
    }
    senders_[id] = std::make_unique<Sender>(
        Sender{id, hello.client, hello.name, hello.grant.role, hello.strict, hello.only_reads()});
}

void Sequencer::leave(PeerId id) {
    const auto left = senders_.extract(id);
    if (ClientRecord* client = left ? clients_.find(left.mapped()->client) : nullptr)
        client->connected = false;
}

bool Sequencer::wants_input(PeerId id) const {
    const Sender* sender = find(id);
    return sender != nullptr && sender->needs_input;
}

void Sequencer::receive(PeerId id, std::string_view bytes) {
    Sender* sender = find(id);
    if (sender == nullptr || bytes.empty()) return;
    sender->input.feed(bytes);
    sender->needs_input = false;
    queue_turn(*sender);
}

void Sequencer::resume(PeerId id) {
    if (Sender* sender = find(id)) queue_turn(*sender);
}

const Outcomes* Sequencer::outcomes_of(PeerId id) {
    const Sender* sender = find(id);
    const ClientRecord* client = sender != nullptr ? clients_.find(sender->client) : nullptr;
    return client != nullptr ? &client->outcomes : nullptr;
}

bool Sequencer::can_take_turn(const Sender& sender) const {
    const bool awaits_log = sender.restore && sender.restore->stage != Stage::read;
    return !sender.needs_input && !awaits_log && !sender.throttled &&
           !delegate_.awaits_replies(sender.id);
}

void Sequencer::queue_turn(Sender& sender) {
    if (can_take_turn(sender) && !std::exchange(sender.has_turn_queued, true))
        turns_.push_back(sender.id);
}

void Sequencer::work(Time now, bool anyone_here) {
    // Deadlines come first, so that a command which is too late is refused.
    if (now >= deadlines_paused_until_ && journal_.keep_time(now, anyone_here))
        has_unsaved_commands_ = true;
    while (!throttled_.empty() && throttled_.begin()->first <= now) {
        Sender* sender = find(throttled_.extract(throttled_.begin()).mapped());
        if (sender == nullptr) continue;
        sender->throttled = false;
        queue_turn(*sender);
    }
    for (std::size_t effort = 0; effort < effort_per_work && has_work();) {
        Sender* sender = find(turns_.front());
        turns_.pop_front();
        if (sender == nullptr) continue;
        sender->has_turn_queued = false;
        if (const auto spent = take_turn(*sender, now)) {
            effort += *spent;
            queue_turn(*sender);
        } else {
            delegate_.ended(sender->id, spent.error());
        }
    }
}

std::optional<Time> Sequencer::deadline(bool anyone_here) const {
    std::optional<Time> due = journal_.deadline(anyone_here);
    if (due) due = std::max(*due, deadlines_paused_until_);
    return throttled_.empty() ? due : earlier(due, throttled_.begin()->first);
}

Result<std::size_t> Sequencer::take_turn(Sender& sender, Time now) {
    std::size_t effort = 0;
    while (effort < effort_per_turn && can_take_turn(sender) && !journal_.is_batch_full()) {
        if (sender.received) {
            effort += run_commands(sender, effort_per_turn - effort, now);
        } else {
            HANJI_TRY(read_message(sender));
            effort += effort_per_message;
        }
    }
    return effort;
}

Result<> Sequencer::read_message(Sender& sender) {
    HANJI_ASSIGN(const auto packet, sender.input.next(limits_.packet_bytes));
    if (!packet) {
        sender.needs_input = true;
        delegate_.used_up_input(sender.id);
        return {};
    }
    auto received = std::make_unique<Sender::Received>();
    const proto::ClientMessage& message = received->message;
    HANJI_TRY(parse_client_message(*packet, sender.only_reads, received->message));
    switch (message.kind_case()) {
        case proto::ClientMessage::kCommands: sender.received = std::move(received); return {};
        case proto::ClientMessage::kCursor:
            delegate_.moved_cursor(sender.id, decode(message.cursor()));
            return {};
        case proto::ClientMessage::kSharedFile:
            delegate_.described_file(sender.id, decode(message.shared_file()));
            return {};
        case proto::ClientMessage::kRequest:
            delegate_.asked(sender.id, message.request());
            return {};
        case proto::ClientMessage::kGoodbye: clients_.forget(sender.client); return fail("goodbye");
        default: return {};
    }
}

std::size_t Sequencer::run_commands(Sender& sender, std::size_t effort_budget, Time now) {
    const proto::Commands& message = sender.received->message.commands();
    ClientRecord& client = clients_.edit(sender.client, sender.name, now);
    client.connected = true;
    client.strict = sender.strict;
    client.confirm(message.settled());

    std::size_t effort = 0;
    Command command;
    int& done = sender.received->commands_done;
    for (; done < message.commands_size() && effort < effort_budget && !sender.throttled &&
           !journal_.is_batch_full();
         ++done) {
        ++effort;
        const std::uint64_t counter = message.first_counter() + done;
        if (counter <= client.counter) continue;
        const auto decoded =
            limits_.check(message.commands(done), stored_bytes_ + growth_ + client.unkept_bytes)
                .and_then([&] { return decode(message.commands(done), command); });
        const Seq before = journal_.seq();
        const auto spent =
            decoded ? run_command(sender, client, command, now) : fail(decoded.error());
        if (!spent) break;
        sender.restore.reset();
        client.counter = counter;
        has_unsaved_commands_ = true;
        if (limits_.commands_per_second > 0) count_against_rate(sender, now);
        if (!*spent) refuse(client, spent->error());
        if (journal_.seq() != before) growth_ += client.keep();
        // A diagram command may search for long before it is refused.
        effort += spent->value_or(is_diagram_command(command.verb) ? effort_per_turn : 0);
    }
    if (done == message.commands_size()) sender.received.reset();
    return effort;
}

std::optional<Result<std::size_t>> Sequencer::run_command(Sender& sender, ClientRecord& client,
                                                          const Command& command, Time now) {
    if (client.halted) return fail("an earlier command was refused");
    const bool is_guarded = policy_.is_protected && journal_.is_guarded(command, client.name);
    HANJI_TRY(check_permission(sender.role, policy_, command.verb, is_guarded));
    if (!RestorePlan::is_needed_for(command.verb)) return journal_.run(command, client, now);
    if (const auto waited = std::exchange(sender.restore, nullptr)) {
        return waited->outcome.and_then([&] { return journal_.run(waited->plan, client, now); });
    }
    HANJI_TRY(journal_.check_kind_of_room(command));
    HANJI_ASSIGN(RestorePlan plan, RestorePlan::make(command, journal_.moment(), journal_.seq()));
    sender.restore = std::make_shared<Sender::Restore>(Sender::Restore{.plan = std::move(plan)});
    start_restore_if_ready(sender);
    return std::nullopt;
}

void Sequencer::refuse(ClientRecord& client, Error cause) {
    // Refusals may fill only half of a room, so that they never keep edits out. The one that halts
    // a strict client is worth more, since the commands after it must not run.
    const bool halts = client.strict && !client.halted;
    const std::size_t limit = halts ? limits_.stored_bytes : limits_.stored_bytes / 2;
    client.refuse(client.counter, std::move(cause));
    if (stored_bytes_ + growth_ + client.unkept_bytes < limit) growth_ += client.keep();
}

void Sequencer::start_restore_if_ready(Sender& sender) {
    if (sender.restore->plan.needs() > durable_seq_) return awaiting_commit_.push_back(sender.id);
    sender.restore->stage = Stage::reading;
    delegate_.start([this, id = sender.id, restore = sender.restore](Archive& archive) {
        restore->outcome = restore->plan.read(archive);
        return [this, id, restore] {
            // A client that is dismissed comes back, and sends the command again.
            if (!restore->outcome && restore->outcome.error().kind == ErrorKind::unavailable)
                return delegate_.ended(id, restore->outcome.error());
            restore->stage = Stage::read;
            resume(id);
        };
    });
}

void Sequencer::count_against_rate(Sender& sender, Time now) {
    // A short burst is free, which also makes up for timers that fire late.
    constexpr Duration burst{100};
    const auto cost = std::chrono::microseconds(1'000'000 / limits_.commands_per_second);
    sender.allowed_at =
        std::max<decltype(sender.allowed_at)>(sender.allowed_at, now - burst) + cost;
    sender.throttled = sender.allowed_at > now;
    if (sender.throttled)
        throttled_.emplace(std::chrono::ceil<Duration>(sender.allowed_at), sender.id);
}

std::optional<PreparedCommit> Sequencer::take_commit(Time now, bool closing) {
    const bool needed = has_unsaved_commands_ || (closing && !journal_.has_checkpoint_here());
    if (is_saving_ || !needed) return std::nullopt;
    has_unsaved_commands_ = false;
    is_saving_ = true;
    growth_being_saved_ = growth_;
    PreparedCommit prepared = journal_.prepare_commit(closing);
    clients_.save(prepared.commit, now, limits_.stores_every_outcome);
    return prepared;
}

std::vector<ClientId> Sequencer::saved(Receipt receipt) {
    is_saving_ = false;
    durable_seq_ = journal_.batch_start().seq;
    stored_bytes_ = receipt.stored_bytes;
    growth_ -= std::exchange(growth_being_saved_, 0);
    journal_.saved(receipt);
    for (const PeerId id : std::exchange(awaiting_commit_, {})) {
        if (Sender* sender = find(id)) start_restore_if_ready(*sender);
    }
    return clients_.settle(durable_seq_);
}

void Sequencer::save_failed(const Error& cause, StoredRoom stored, Time now) {
    deadlines_paused_until_ = now + std::chrono::seconds(1);
    is_saving_ = false;
    has_unsaved_commands_ = limits_.stores_every_outcome;
    growth_ = growth_being_saved_ = 0;
    journal_ = std::move(stored.journal);
    durable_seq_ = journal_.seq();
    // Restores were planned on entries that may be gone, so they are planned again.
    for (const auto& [id, sender] : senders_) sender->restore.reset();
    awaiting_commit_.clear();
    clients_.refuse_unsaved(
        stored.clients, has_unsaved_commands_ ? std::nullopt : std::optional(durable_seq_),
        {fmt::format("the room cannot save edits: {}", printable(cause.message)), cause.kind});
}

}  // namespace hanji::server
