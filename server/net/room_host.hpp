#pragma once

#include "server/cluster/follower_links.hpp"
#include "server/net/host.hpp"

namespace hanji::server {

/// A room that has been read from its store.
struct OpenedRoom {
    std::unique_ptr<Store> store;
    StoredRoom stored;
    RoomAccess access;
};

/// Runs a Room, with its store and its deadlines. On a lone server its peers are the clients. In a
/// service it is the room's owner, and its peers are the followers.
class RoomHost final : public Host {
public:
    /// Acquires the room and reads it, which takes a while.
    static Result<std::shared_ptr<Host>> open(Runtime& runtime, const std::string& name,
                                              bool create, Events events);

    RoomHost(Runtime& runtime, const std::string& name, OpenedRoom opened, Events events);

private:
    RoomFront& front() override;
    void advance() override;
    /// Abandons the room if its file has gone or changed, or another node has taken it.
    bool check() override;

    void save(PreparedCommit prepared);
    void saved(Receipt receipt, std::chrono::steady_clock::time_point start);
    void note_failure(const Error& cause);
    void recover(const Error& cause);
    /// Closes the room without saving, so that its peers come back to whatever the store has.
    void abandon(const Error& cause);
    void set_alarm();
    void keep_house(void (Store::*chore)());
    void tidy_up_when_idle();

    std::unique_ptr<Store> store_;
    /// Null once it has closed.
    std::unique_ptr<Room> room_;
    /// Null on a lone server.
    std::unique_ptr<FollowerLinks> links_;

    asio::steady_timer alarm_;
    std::optional<Time> alarm_time_;
    asio::steady_timer tidy_timer_;
    bool tidy_planned_ = false;
    bool saved_since_planned_ = false;

    /// Another thread is writing to the store.
    bool store_busy_ = false;
    /// Of the newest commit, until the store has tidied up after it.
    bool is_commit_large_ = false;
    bool unsaveable_ = false;
    /// Unknown until the first commit.
    std::optional<bool> failing_;
};

}  // namespace hanji::server
