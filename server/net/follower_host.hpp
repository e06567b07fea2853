#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "common/system/descriptor.hpp"
#include "server/cluster/follower.hpp"
#include "server/net/host.hpp"

namespace hanji::server {

/// Runs a Follower for this node's clients, and keeps it linked to the room's owner. If the room
/// has none, it dials this node, which then acquires the room.
class FollowerHost final : public Host {
public:
    /// Gives a new socket that leads to this node.
    using DialSelf = std::function<Result<Descriptor>()>;

    /// Reads the room, which takes a while.
    static Result<std::shared_ptr<Host>> open(Runtime& runtime, const DialSelf& dial_self,
                                              const std::string& name, bool create, Events events);

    FollowerHost(Runtime& runtime, DialSelf dial_self, const std::string& name,
                 std::unique_ptr<Archive> archive, FollowedRoom room, Events events);

private:
    RoomFront& front() override { return *follower_; }
    void advance() override;
    void finish();

    void find_owner();
    void dial(const Node& owner);
    void dial_self();
    void start(Socket socket, const std::string& fingerprint);
    void receive();
    void send();
    void wait_until_writable();
    void end_attempt();
    void lose(const Error& cause);
    void plan_link_tick();
    void note_whether_linked(bool is_linked);

    /// A handler that does nothing once the present attempt at a link has ended.
    template <class Action>
    auto for_this_link(Action action);

    DialSelf dial_self_;
    std::unique_ptr<Archive> archive_;
    /// Null once it has closed.
    std::unique_ptr<Follower> follower_;

    asio::ip::tcp::resolver resolver_;
    std::function<void()> stop_dialling_ = [] {};
    std::optional<Channel> channel_;
    std::uint64_t attempt_ = 0;
    asio::steady_timer retry_timer_;
    Duration pause_{};
    asio::steady_timer link_timer_;

    /// For the log: whom it dials, and why it last failed.
    std::string owner_name_;
    std::string trouble_;
    /// The owner that has been dialled and has not answered, or 0, and for how long.
    std::uint64_t silent_node_ = 0;
    int silent_ticks_ = 0;
    int linked_ticks_ = 0;
    int closing_ticks_ = 0;
    bool is_linked_ = true;
};

}  // namespace hanji::server
