#pragma once

#include <map>
#include <memory>
#include <set>

#include "common/wire/cursor.hpp"
#include "common/wire/shared_file.hpp"
#include "server/cluster/forwarding.hpp"
#include "server/peer/hello.hpp"

namespace hanji::proto {
class FollowerMessage;
}

namespace hanji::server {

/// Tells a room's owner who is connected to this follower, and passes their messages on. Each new
/// link is told everything afresh. Calls about a member that it does not have do nothing.
class Forwarder {
public:
    /// A member is not read while it has this much under way.
    static constexpr std::size_t max_member_bytes = std::size_t{2} << 20;
    /// What it holds for members that have left.
    static constexpr std::size_t max_departed_bytes = std::size_t{64} << 20;

    void add(PeerId id, const Hello& hello, Time now);
    /// The connection has ended. What it has sent still runs, as it would on a lone server.
    void remove(PeerId id, bool said_goodbye = false);
    /// The owner has dismissed it, and will run nothing more.
    void forget(PeerId id);

    // `message` is the serialized ClientMessage.
    void send_commands(PeerId id, const proto::Commands& commands, std::string_view message);
    void send_order(PeerId id, std::uint64_t request_id, std::string_view message);
    /// Only the newest of these waits for a slow link.
    void send_cursor(PeerId id, CursorPlace cursor);
    void send_shared_file(PeerId id, SharedFile file);

    void settle(PeerId id, const proto::Outcome& outcome, Seq seq);
    /// Returns whether that order was waiting for its reply.
    bool answer_order(PeerId id, std::uint64_t request_id);
    /// Null if it has sent nothing.
    const Outcomes* outcomes_of(PeerId id) const;
    bool is_full(PeerId id) const;
    /// Whether somebody has left whose commands have not run yet.
    bool has_departed() const { return departed_bytes_ > 0; }

    /// There is a link, to an owner that knows none of the members.
    void start();
    void stop();
    /// The bytes for the link.
    std::string take_output();

private:
    struct Member {
        Hello hello;
        Time joined;
        /// Null until it sends a command or an order, which most never do.
        std::unique_ptr<Forwarding> forwarding;
        std::optional<CursorPlace> cursor;
        std::optional<SharedFile> shared_file;
        bool has_left = false;
        bool said_goodbye = false;
        /// What it counts for in `departed_bytes_`.
        std::size_t departed_bytes = 0;
    };

    Member* find(PeerId id);
    const Forwarding* forwarding_of(PeerId id) const;
    static Forwarding& forwarding_of(Member& member);
    void announce(PeerId id, const Member& member);
    void send(PeerId id, proto::FollowerMessage& message);
    void send(PeerId id, std::string_view client_message);
    /// Lets go of a member that has left, once all that it has sent is answered.
    void finish_leaving(PeerId id, const Member& member);

    std::map<PeerId, Member> members_;
    /// Members whose cursor or shared file the owner lacks.
    std::set<PeerId> moved_;
    std::size_t departed_bytes_ = 0;
    bool is_linked_ = false;
    std::string output_;
};

}  // namespace hanji::server
