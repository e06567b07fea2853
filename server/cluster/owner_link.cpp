#include "server/cluster/owner_link.hpp"

#include "common/wire/error_codec.hpp"
#include "proto/cluster.pb.h"

namespace hanji::server {
namespace {

// An owner sends something at least every Pulse::tick_time.
constexpr int ticks_for_answer = 4;
constexpr int ticks_until_dead = 8;
constexpr int ticks_between_heartbeats = 4;

/// Whether every other owner would fail in the same way.
bool is_fault_of_room(ErrorKind kind) {
    return kind == ErrorKind::missing || kind == ErrorKind::damaged ||
           kind == ErrorKind::unsupported;
}

}  // namespace

void OwnerLink::open(const std::string& room, const std::string& secret) {
    close();
    stage_ = Stage::dialled;
    proto::ClientMessage message;
    proto::Hello& hello = *message.mutable_hello();
    hello.set_version(protocol_version);
    hello.set_room(room);
    hello.set_name("node");
    hello.set_client_id(follower_);
    hello.set_node_secret(secret);
    hello.set_archive_only(true);
    hello.set_wants_presence(true);
    hello.add_capabilities(proto::CAPABILITY_HEARTBEAT);
    hello.mutable_resume()->set_room_id(room_id_);
    append_packet(output_, message);
}

void OwnerLink::close() {
    stage_ = Stage::closed;
    ++connection_;
    input_ = {};
    output_.clear();
    pulse_ = {};
    forwarder_.stop();
}

Result<> OwnerLink::tick() {
    tail_.try_again();
    // Another node may own the room by now, so watchers follow the store meanwhile.
    if (!is_ready()) tail_.catch_up();
    if (stage_ == Stage::closed) return {};
    pulse_.tick();
    if (pulse_.silent_ticks() >= (is_answered() ? ticks_until_dead : ticks_for_answer))
        return fail(ErrorKind::unavailable, "it does not answer");
    if (is_answered() && pulse_.is_heartbeat_due(ticks_between_heartbeats)) {
        proto::FollowerMessage message;
        message.mutable_heartbeat();
        append_packet(output_, message);
        pulse_.sent();
    }
    return {};
}

std::string OwnerLink::take_output() {
    return std::exchange(output_, {}) + forwarder_.take_output();
}

Result<> OwnerLink::receive(std::string_view bytes) {
    if (!bytes.empty()) pulse_.heard();
    input_.feed(bytes);
    for (proto::OwnerMessage message;;) {
        HANJI_ASSIGN(const auto packet,
                     input_.next(is_answered() ? max_server_packet_bytes : max_hello_bytes));
        if (!packet) return {};
        if (!parse_message(*packet, message)) return fail("it does not speak Hanji's protocol");
        HANJI_TRY(handle(message, *packet));
    }
}

Result<> OwnerLink::handle(proto::OwnerMessage& message, std::string_view bytes) {
    if (message.has_failure()) {
        const Error cause = decode(message.failure());
        if (is_answered() && is_fault_of_room(cause.kind)) failure_ = cause;
        return fail(cause);
    }
    stage_ = std::max(stage_, Stage::answered);
    switch (message.kind_case()) {
        case proto::OwnerMessage::kWelcome: return handle_welcome(message.welcome().room_id());
        case proto::OwnerMessage::kBatch: tail_.take(take_batch(*message.mutable_batch())); break;
        case proto::OwnerMessage::kGap: tail_.catch_up(); break;
        case proto::OwnerMessage::kPresence: delegate_.got_presence(make_packet(bytes)); break;
        case proto::OwnerMessage::kForMember: {
            const proto::OwnerMessage::ForMember& sent = message.for_member();
            return handle_for_member(sent.member(), sent.seq(), sent.message());
        }
        default: break;
    }
    return {};
}

Result<> OwnerLink::handle_welcome(std::uint64_t room_id) {
    if (room_id != room_id_) {
        failure_ = Error{"another room has taken this one's name", ErrorKind::fenced};
        return fail(*failure_);
    }
    // The link has the batches from now on, and the store those before. Commands wait until the log
    // is known to be the same, since outcomes name places in it.
    tail_.check_and_catch_up([this, connection = connection_] {
        if (connection != connection_) return;
        stage_ = Stage::ready;
        forwarder_.start();
    });
    return {};
}

Result<> OwnerLink::handle_for_member(PeerId id, Seq seq, std::string_view bytes) {
    proto::ServerMessage message;
    if (!parse_message(bytes, message)) return fail("it has sent a malformed message");
    if (message.has_welcome()) delegate_.admitted(id);
    if (message.has_outcome()) {
        forwarder_.settle(id, message.outcome(), seq);
        delegate_.settled(id);
    }
    if (message.has_reply() && forwarder_.answer_order(id, message.reply().id()))
        delegate_.replied(id, make_packet(bytes));
    if (message.has_failure()) {
        forwarder_.forget(id);
        delegate_.dismissed(id, decode(message.failure()));
    }
    return {};
}

}  // namespace hanji::server
