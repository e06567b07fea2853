#pragma once

#include "server/cluster/forwarder.hpp"
#include "server/cluster/log_tail.hpp"

namespace hanji::proto {
class OwnerMessage;
}

namespace hanji::server {

/// A follower's end of the link to the room's owner, across any number of connections and owners.
/// It gives the log to a LogTail, and carries a Forwarder's traffic. It has no I/O or clock.
class OwnerLink {
public:
    static constexpr Duration tick_time{500};

    /// Receives what the owner says to the follower's clients.
    class Delegate {
    public:
        virtual ~Delegate() = default;
        /// Every new owner admits a member again.
        virtual void admitted(PeerId id) = 0;
        virtual void settled(PeerId id) = 0;
        virtual void replied(PeerId id, Packet reply) = 0;
        virtual void dismissed(PeerId id, const Error& cause) = 0;
        virtual void got_presence(Packet presence) = 0;
    };

    /// `follower` is a random id.
    OwnerLink(std::uint64_t follower, std::uint64_t room_id, LogTail& tail, Forwarder& forwarder,
              Delegate& delegate)
        : follower_(follower),
          room_id_(room_id),
          tail_(tail),
          forwarder_(forwarder),
          delegate_(delegate) {}

    /// A connection is being made, to the node with this secret.
    void open(const std::string& room, const std::string& secret);
    void close();
    /// An error means that the connection must be closed. So it does from tick().
    Result<> receive(std::string_view bytes);
    std::string take_output();
    /// Call it every tick_time, with or without a connection.
    Result<> tick();

    /// The other node has answered, even if its room is still loading.
    bool is_answered() const { return stage_ >= Stage::answered; }
    /// Commands get through.
    bool is_ready() const { return stage_ == Stage::ready; }
    /// Set once the room cannot go on with any owner.
    const std::optional<Error>& failure() const { return failure_; }

private:
    enum class Stage : std::uint8_t { closed, dialled, answered, ready };

    Result<> handle(proto::OwnerMessage& message, std::string_view bytes);
    Result<> handle_welcome(std::uint64_t room_id);
    Result<> handle_for_member(PeerId id, Seq seq, std::string_view bytes);

    std::uint64_t follower_;
    std::uint64_t room_id_;
    LogTail& tail_;
    Forwarder& forwarder_;
    Delegate& delegate_;

    Stage stage_ = Stage::closed;
    /// Counts the connections.
    std::uint64_t connection_ = 0;
    PacketReader input_;
    std::string output_;
    Pulse pulse_;
    std::optional<Error> failure_;
};

}  // namespace hanji::server
