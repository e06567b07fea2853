#pragma once

#include <functional>
#include <map>
#include <memory>

#include "client/sync/past_check.hpp"
#include "client/sync/pending.hpp"
#include "client/sync/replica.hpp"
#include "client/sync/room_handle.hpp"
#include "client/sync/session_options.hpp"
#include "client/sync/unsent_work.hpp"
#include "common/log/archive.hpp"
#include "common/wire/capabilities.hpp"
#include "common/wire/packets.hpp"
#include "common/wire/pulse.hpp"

namespace hanji {

namespace proto {
class Outcome;
class Presence;
class Reply;
class Request;
class ServerMessage;
class Welcome;
}  // namespace proto

/// What goes into a Hello besides the options.
struct HelloFields {
    std::string room;
    std::string token;
    std::string identity;
    bool lists_rooms = false;
    bool uploads_room = false;
    /// Without one, a silent link is noticed only while the session waits for the server.
    bool has_heartbeat = true;
};

/// A client's side of the protocol, across any number of connections, as a state machine without
/// I/O or a clock. Each command runs exactly once, or is refused exactly once.
class Session final : public RoomHandle {
public:
    using RequestId = std::uint64_t;

    Session(std::uint64_t client_id, HelloFields fields, SessionOptions options);
    /// Takes up an earlier session. It learns which of the commands the room has, and sends the
    /// others only after release().
    Session(const UnsentWork& work, HelloFields fields, SessionOptions options);
    void release() { is_held_ = false; }

    void connected();
    /// An error means that the connection must be closed.
    Result<> receive(std::string_view bytes);
    bool needs_ticks() const {
        return fields_.has_heartbeat || !welcomed_ || pending_.size() > 0 || !requests_.empty();
    }
    /// Call it every Pulse::tick_time while connected, if it needs that. An error means that the
    /// link is dead.
    Result<> tick();
    void disconnected(const Error& cause);
    /// There will be no further connection.
    void end() { connection_ = Connection::ended; }
    /// The bytes to send next.
    std::string take_output();

    Result<Ticket> try_send(Command command) override { return queue(std::move(command)); }
    /// As try_send(), but saves one move of the command, which measurably speeds up a script.
    Result<Ticket> queue(Command&& command);
    std::size_t most_pending() const {
        // Predictions are made anew after each batch, so they gain nothing by the higher limit.
        return server_capabilities_.has(Capability::dots) && !options_.predict
                   ? max_unsettled_commands
                   : max_unsettled_without_dots;
    }
    bool is_full() const { return pending_.is_full(most_pending()); }
    bool can_wait_to_send() const { return pending_.can_wait(); }
    void move_cursor(CursorPlace cursor) override;
    bool has_presence_to_send() const { return cursor_due_ || own_file_due_; }
    void describe_file(const SharedFile& file) override;
    /// Tells the server that this client will not come back.
    void say_goodbye() { leaving_ = true; }

    RequestId ask(proto::Request request);
    /// Null until the reply has come.
    std::shared_ptr<proto::Reply> take_reply(RequestId id);
    /// Nobody waits for the reply any longer, so the request is not sent again.
    void forget(RequestId id) { requests_.erase(id); }

    RoomView view() const override;
    Connection connection() const { return connection_; }
    /// Why the session is not online.
    const Error& trouble() const { return trouble_; }
    std::size_t pending() const { return pending_.size(); }
    Ticket settled() const { return pending_.settled(); }
    Ticket newest_ticket() const { return pending_.newest(); }
    /// Whether it is still checking that the room has the edits which it once acknowledged.
    bool is_checking_past() const { return !past_checks_.empty(); }
    /// Where the room has settled its newest edit, or an earlier one that is still being checked.
    RoomPosition acknowledged() const {
        return is_checking_past() ? past_checks_.front().acknowledged() : acknowledged_;
    }
    std::optional<Loading> loading() const;
    bool is_welcomed() const { return welcomed_; }
    bool has_been_online() const { return has_been_online_; }
    /// Of the server that has welcomed it last.
    Capabilities server_capabilities() const { return server_capabilities_; }
    const std::vector<std::string>& rooms() const { return rooms_; }
    /// By the server's clock.
    Time welcomed_at() const { return welcomed_at_; }
    const RoomInfo& room_info() const { return room_info_; }
    std::uint64_t client_id() const { return client_id_; }
    /// No command was sent before this time, by the server's clock.
    Time sending_since() const { return sending_since_ != Time{} ? sending_since_ : welcomed_at_; }
    Command pending_command(Ticket ticket) const { return pending_.command(ticket); }
    const Replica& replica() const { return replica_; }

    bool has_events() const { return !events_.empty(); }
    std::vector<RoomEvent> take_events() override { return std::exchange(events_, {}); }

private:
    struct OpenRequest {
        std::string packet;
        bool sent = false;
        std::shared_ptr<proto::Reply> reply;
    };

    Result<> handle(proto::ServerMessage& message);
    void handle(const proto::Welcome& welcome);
    Result<> handle(const proto::Snapshot& part);
    Result<> handle(const SealedBatch& batch);
    void handle(const proto::Outcome& outcome);
    void handle(const proto::Presence& presence);
    RoomPosition replica_position() const {
        return {replica_room_id_, replica_.position().value_or(Position{})};
    }
    /// Pending commands go along with the cells that somebody else moves.
    void follow(const Entry& entry);
    void advance_past_checks();
    void append_hello(std::string& output) const;
    void append_heartbeat(std::string& output);
    int ticks_until_dead() const;
    bool has_heartbeat() const {
        return fields_.has_heartbeat && server_capabilities_.has(Capability::heartbeat);
    }
    /// Until the session has been online, the server is assumed to have them all.
    bool has_capability(Capability capability) const {
        return !has_been_online_ || server_capabilities_.has(capability);
    }

    std::uint64_t client_id_;
    HelloFields fields_;
    SessionOptions options_;

    Connection connection_ = Connection::connecting;
    Error trouble_;
    PacketReader input_;
    bool hello_due_ = false;
    bool welcomed_ = false;
    bool leaving_ = false;
    bool is_held_ = false;
    Pulse pulse_;
    /// Connections to a server without a heartbeat that timed out while work was pending.
    int timeouts_in_a_row_ = 0;
    bool has_been_online_ = false;
    Capabilities server_capabilities_;
    std::vector<std::string> rooms_;
    std::uint64_t person_id_ = 0;
    std::optional<Role> role_;
    /// The room that has welcomed this connection, and the one that the replica is of.
    RoomInfo room_info_;
    std::uint64_t replica_room_id_ = 0;
    Time welcomed_at_;
    Time sending_since_;

    Replica replica_;
    /// This connection has sent a batch or a snapshot, so any later snapshot is of the same log.
    bool is_continuous_ = false;
    /// Of the snapshot that is on its way.
    std::size_t bytes_loaded_ = 0;
    RoomPosition acknowledged_ = options_.acknowledged;
    std::vector<PastCheck> past_checks_;
    Pending pending_;
    std::optional<CursorPlace> cursor_;
    bool cursor_due_ = false;
    /// As this client describes it, and as the room does.
    std::optional<SharedFile> own_file_;
    bool own_file_due_ = false;
    std::optional<SharedFile> shared_file_;
    std::vector<Person> others_;
    std::size_t head_count_ = 0;
    std::map<RequestId, OpenRequest> requests_;
    RequestId last_request_ = 0;
    std::vector<RoomEvent> events_;
};

}  // namespace hanji
