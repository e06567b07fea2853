#include "client/sync/session.hpp"

#include "common/drawing/table.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/arena.hpp"
#include "common/wire/error_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

using google::protobuf::Arena;

Session::Session(std::uint64_t client_id, HelloFields fields, SessionOptions options)
    : client_id_(client_id), fields_(std::move(fields)), options_(std::move(options)) {}

Session::Session(const UnsentWork& work, HelloFields fields, SessionOptions options)
    : Session(work.client_id, std::move(fields), std::move(options)) {
    is_held_ = true;
    sending_since_ = work.sending_since;
    pending_ = Pending(work.settled);
    for (Command command : work.commands) std::ignore = pending_.add(std::move(command), nullptr);
}

void Session::connected() {
    hello_due_ = true;
    pulse_ = {};
}

int Session::ticks_until_dead() const {
    // A large room may take a while to load, and the first connection is not tried again.
    constexpr int ticks_for_first_welcome = 30;
    if (has_heartbeat() && server_capabilities_.has(Capability::node))
        return Pulse::ticks_until_node_is_dead;
    if (!welcomed_)
        return connection_ == Connection::connecting ? ticks_for_first_welcome
                                                     : Pulse::ticks_until_dead;
    // A server without a heartbeat is silent during a long command too, and would start it again
    // after each redial. Waiting twice as long each time lets it finish.
    return Pulse::ticks_until_dead << timeouts_in_a_row_;
}

Result<> Session::tick() {
    constexpr int most_doublings = 6;
    pulse_.tick();
    if (pending_.size() == 0 && requests_.empty()) timeouts_in_a_row_ = 0;
    if (pulse_.silent_ticks() < ticks_until_dead()) return {};
    if (welcomed_ && !has_heartbeat())
        timeouts_in_a_row_ = std::min(timeouts_in_a_row_ + 1, most_doublings);
    return fail(ErrorKind::unavailable, "nothing has come for {} seconds",
                pulse_.silent_ticks() * Pulse::tick_time / std::chrono::seconds(1));
}

void Session::disconnected(const Error& cause) {
    if (connection_ != Connection::ended) trouble_ = cause;
    if (connection_ != Connection::ended && welcomed_) connection_ = Connection::reconnecting;
    hello_due_ = welcomed_ = is_continuous_ = false;
    input_ = {};
    replica_.drop_partial_snapshot();
    pending_.send_all_again();
    for (auto& [id, request] : requests_) request.sent = request.reply != nullptr;
    cursor_due_ = cursor_.has_value();
    own_file_due_ = own_file_.has_value();
    others_.clear();
    head_count_ = 0;
}

void Session::append_hello(std::string& output) const {
    proto::ClientMessage message;
    proto::Hello& hello = *message.mutable_hello();
    hello.set_version(protocol_version);
    for (const int capability : own_capabilities) {
        if (fields_.has_heartbeat || capability != proto::CAPABILITY_HEARTBEAT)
            hello.add_capabilities(static_cast<proto::Capability>(capability));
    }
    hello.set_room(fields_.room);
    hello.set_token(fields_.token);
    hello.set_identity(fields_.identity);
    hello.set_lists_rooms(fields_.lists_rooms);
    hello.set_uploads_room(fields_.uploads_room);
    hello.set_creates_room(options_.creates_room);
    hello.set_name(options_.name);
    hello.set_client_id(client_id_);
    hello.set_strict(options_.strict);
    hello.set_wants_presence(options_.presence);
    hello.set_archive_only(options_.archive_only);
    hello.set_watch_only(options_.watch_only);
    proto::Resume& resume = *hello.mutable_resume();
    if (const auto& position = replica_.position()) {
        resume.set_room_id(replica_room_id_);
        resume.set_seq(position->seq);
        resume.set_checksum(position->checksum);
    }
    if (options_.archive_only) resume.set_room_id(room_info_.id);
    resume.set_settled(pending_.settled());
    resume.set_sending_since_ms(to_ms(sending_since_));
    append_packet(output, message);
}

void Session::append_heartbeat(std::string& output) {
    proto::ClientMessage message;
    if (has_heartbeat()) {
        if (!output.empty()) pulse_.sent();
        if (!pulse_.is_heartbeat_due()) return;
        message.mutable_heartbeat();
    } else {
        // The first release would end the connection at a heartbeat, but it answers this.
        if (pulse_.silent_ticks() != Pulse::ticks_between_heartbeats || pulse_.quiet_ticks() == 0)
            return;
        message.mutable_request()->mutable_sync();
    }
    append_packet(output, message);
    pulse_.sent();
}

std::string Session::take_output() {
    std::string output;
    if (std::exchange(hello_due_, false)) append_hello(output);
    if (!welcomed_) return output;

    Arena arena;
    while (!is_held_ && pending_.has_unsent()) {
        if (sending_since_ == Time{}) sending_since_ = welcomed_at_;
        proto::ClientMessage* message = new_message<proto::ClientMessage>(arena);
        pending_.send(*message->mutable_commands(), server_capabilities_.has(Capability::dots));
        append_packet(output, *message);
    }
    if (std::exchange(cursor_due_, false) && cursor_) {
        proto::ClientMessage* message = new_message<proto::ClientMessage>(arena);
        encode(*cursor_, *message->mutable_cursor());
        append_packet(output, *message);
    }
    if (std::exchange(own_file_due_, false) && own_file_) {
        proto::ClientMessage* message = new_message<proto::ClientMessage>(arena);
        encode(*own_file_, *message->mutable_shared_file());
        append_packet(output, *message);
    }
    for (auto& [id, request] : requests_) {
        if (!std::exchange(request.sent, true)) output += request.packet;
    }
    append_heartbeat(output);
    if (leaving_) {
        proto::ClientMessage* message = new_message<proto::ClientMessage>(arena);
        message->mutable_goodbye();
        append_packet(output, *message);
        welcomed_ = false;
    }
    return output;
}

Result<Ticket> Session::queue(Command&& command) {
    HANJI_TRY(check_arguments(command));
    if (connection_ == Connection::ended) return fail(trouble_);
    const bool lacks_studio = !has_capability(Capability::studio);
    // An older server has the one plane.
    if (lacks_studio && command.destination == Destination{0, 0}) command.destination = {};
    if ((is_diagram_command(command.verb) && !has_capability(Capability::diagrams)) ||
        (lacks_studio && is_studio_command(command))) {
        return fail(ErrorKind::unsupported,
                    "{} needs a newer server; ask its host to upgrade Hanji",
                    command.brush != Brush{} ? "the brush" : find_command(command.verb)->word);
    }
    if (is_full()) return fail(ErrorKind::unavailable, "too many edits are waiting for the server");
    return pending_.add(std::move(command), options_.predict ? &replica_.artwork() : nullptr);
}

void Session::move_cursor(CursorPlace cursor) {
    cursor_due_ = cursor_due_ || cursor_ != cursor;
    cursor_ = cursor;
}

void Session::describe_file(const SharedFile& file) {
    own_file_due_ = own_file_due_ || own_file_ != file;
    own_file_ = file;
}

Session::RequestId Session::ask(proto::Request request) {
    request.set_id(++last_request_);
    proto::ClientMessage message;
    *message.mutable_request() = std::move(request);
    append_packet(requests_[last_request_].packet, message);
    return last_request_;
}

std::shared_ptr<proto::Reply> Session::take_reply(RequestId id) {
    const auto found = requests_.find(id);
    if (found == requests_.end() || !found->second.reply) return nullptr;
    return requests_.extract(found).mapped().reply;
}

Result<> Session::receive(std::string_view bytes) {
    if (!bytes.empty()) pulse_.heard();
    bytes_loaded_ = (loading() ? bytes_loaded_ : input_.unread().size()) + bytes.size();
    input_.feed(bytes);
    for (;;) {
        // Keep the size limit low until the Welcome, since the other side may not be
        // a Hanji server.
        const auto packet =
            input_.next(welcomed_ || leaving_ ? max_server_packet_bytes : max_client_packet_bytes);
        if (packet && !*packet) return {};
        // While a server restarts, a proxy may answer in its place.
        const bool is_temporary = connection_ == Connection::reconnecting && !welcomed_;
        const ErrorKind garbage = is_temporary ? ErrorKind::unavailable : ErrorKind::refused;
        proto::ServerMessage message;
        const bool understood = packet && parse_message(packet->value_or(""), message);
        // The message has its own copy, and a batch may be large.
        input_.free_if_used_up();
        auto handled = understood ? handle(message)
                                  : fail(garbage, "the other side does not speak Hanji's protocol");
        if (handled) continue;
        if (handled.error().kind != ErrorKind::unavailable) {
            connection_ = Connection::ended;
            trouble_ = handled.error();
        }
        return handled;
    }
}

Result<> Session::handle(proto::ServerMessage& message) {
    switch (message.kind_case()) {
        case proto::ServerMessage::kWelcome: handle(message.welcome()); break;
        case proto::ServerMessage::kSnapshot: return handle(message.snapshot());
        case proto::ServerMessage::kBatch: return handle(take_batch(*message.mutable_batch()));
        case proto::ServerMessage::kOutcome: handle(message.outcome()); break;
        case proto::ServerMessage::kPresence: handle(message.presence()); break;
        case proto::ServerMessage::kReply:
            if (const auto found = requests_.find(message.reply().id()); found != requests_.end()) {
                found->second.reply.reset(message.release_reply());
                advance_past_checks();
            }
            break;
        case proto::ServerMessage::kFailure: return fail(decode(message.failure()));
        case proto::ServerMessage::kHeartbeat:
        case proto::ServerMessage::KIND_NOT_SET: break;
    }
    return {};
}

Result<> Session::handle(const SealedBatch& batch) {
    is_continuous_ = true;
    pending_.confirmed_has_changed();
    const auto take = [&](const Entry& entry) {
        if (pending_.size() > 0 && (entry.rearrangement || entry.change)) follow(entry);
        if (options_.reports && options_.reports(entry)) events_.emplace_back(entry);
    };
    return replica_.apply(batch, take, /*with_dots=*/options_.reports != nullptr);
}

void Session::follow(const Entry& entry) {
    if (entry.effect == Effect::write && is_same_person(entry.author, options_.name)) return;
    entry.for_each_edit([&](PlaneId plane, const Diff&, const Rearrangement* rearrangement) {
        if (rearrangement == nullptr) return;
        for (const Stage& stage : rearrangement->stages) pending_.follow(plane, stage);
    });
}

void Session::handle(const proto::Welcome& welcome) {
    welcomed_ = true;
    server_capabilities_ = Capabilities(welcome.capabilities());
    const std::string warning = printable(welcome.warning());
    if (!warning.empty() && warning != room_info_.warning)
        events_.emplace_back(RoomWarning{warning});
    room_info_ = {.id = welcome.room_id(), .warning = warning};
    person_id_ = welcome.person_id();
    const bool has_role = welcome.role() > 0 && welcome.role() <= role_names.size();
    role_ = has_role ? std::optional(static_cast<Role>(welcome.role() - 1)) : std::nullopt;
    welcomed_at_ =
        time_from_ms(std::clamp<std::int64_t>(welcome.time_ms(), 1, std::int64_t{1} << 50));
    trouble_ = {};
    rooms_.clear();
    for (const std::string& room : welcome.rooms()) rooms_.push_back(printable(room));
    has_been_online_ = options_.archive_only || replica_.position();
    if (has_been_online_) connection_ = Connection::online;
}

Result<> Session::handle(const proto::Snapshot& part) {
    const RoomPosition before = replica_position();
    Canvas canvas_before = replica_.canvas();
    HANJI_ASSIGN(const bool complete, replica_.apply(part));
    if (!complete) return {};
    const bool goes_back = before.room_id != 0 &&
                           (before.room_id != room_info_.id || part.seq() <= before.position.seq);
    replica_room_id_ = room_info_.id;
    has_been_online_ = true;
    connection_ = Connection::online;
    pending_.confirmed_has_changed();
    if (options_.reports) events_.emplace_back(Snapshot{part.seq(), replica_.canvas(), goes_back});
    if (std::exchange(is_continuous_, true)) return {};
    past_checks_.emplace_back(before, std::move(canvas_before), acknowledged_, replica_position(),
                              [&](proto::Request request) { return ask(std::move(request)); });
    advance_past_checks();
    return {};
}

void Session::advance_past_checks() {
    std::erase_if(past_checks_, [&](PastCheck& check) {
        if (!check.advance([&](RequestId id) { return take_reply(id); })) return false;
        if (auto rewound = check.result()) {
            // Its earlier edits may still be there, somewhere up to here.
            if (rewound->lacks_own_edits && acknowledged_ == check.acknowledged())
                acknowledged_ = replica_position();
            events_.emplace_back(*std::move(rewound));
        }
        return true;
    });
}

void Session::handle(const proto::Outcome& outcome) {
    const Ticket known = pending_.settled();
    Ticket refused = 0;
    for (const proto::Refusal& refusal : outcome.refusals()) {
        if (refusal.counter() <= known) continue;
        events_.emplace_back(decode(refusal));
        ++refused;
    }
    pending_.settle(outcome.settled());
    if (pending_.settled() > known + refused) acknowledged_ = replica_position();
}

void Session::handle(const proto::Presence& presence) {
    head_count_ = presence.count();
    if (presence.has_shared_file()) shared_file_ = decode(presence.shared_file());
    others_.clear();
    for (const auto& person : presence.people()) {
        if (person.id() == person_id_) continue;
        const auto [cell, plane] = decode(person.cursor());
        others_.push_back({person.id(), printable(person.name()),
                           person.has_cursor() ? std::optional(cell) : std::nullopt, plane});
    }
}

std::optional<Loading> Session::loading() const {
    const auto percent = replica_.incoming_percent();
    if (!percent && (!welcomed_ || has_been_online_)) return std::nullopt;
    return Loading{percent.value_or(0), bytes_loaded_};
}

RoomView Session::view() const {
    return {.artwork = pending_.overlay(replica_.artwork()),
            .notes = replica_.notes(),
            .seq = replica_.position().value_or(Position{}).seq,
            .pending = pending_.size(),
            .settled = pending_.settled(),
            .connection = connection_,
            .trouble = trouble_.message,
            .loading = loading(),
            .has_diagrams = has_capability(Capability::diagrams),
            .has_studio = has_capability(Capability::studio),
            .role = role_,
            .others = others_,
            .head_count = head_count_,
            .shared_file = shared_file_};
}

}  // namespace hanji
