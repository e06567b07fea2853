#pragma once

#include <unordered_map>

#include "common/net/channel.hpp"
#include "server/net/runtime.hpp"

namespace hanji::server {

/// A connection that has said which room it wants.
struct Arrival {
    Channel channel;
    Hello hello;
    /// What it has sent after its Hello.
    std::string unread;
};

/// A room that has been read from its store.
struct OpenedRoom {
    std::unique_ptr<Store> store;
    StoredRoom stored;
    RoomAccess access;
};

/// Runs one Room on a strand of its own, and does its I/O: sockets, store and timers.
/// Any thread may call its public members.
class RoomHost : public std::enable_shared_from_this<RoomHost> {
public:
    struct Events {
        /// An arrival has left, or was turned away.
        std::function<void()> left;
        /// The room cannot go on, and should be closed.
        std::function<void()> broken;
        /// An arrival has come to a broken room, and is to wait for the next host.
        std::function<void(Arrival)> handed_back;
        /// Its store is closed, and another host may open it.
        std::function<void()> closed;
    };

    RoomHost(Runtime& runtime, std::string name, OpenedRoom opened, Events events);

    void admit(Arrival arrival);
    /// Finishes saving, tells the clients, and closes the store. Nobody may be admitted afterwards.
    void close(Error farewell);

private:
    struct PeerSocket {
        Channel channel;
        bool reading = false;
        bool writing = false;
    };

    template <class Action>
    auto on_strand(Action action);

    void join(Arrival arrival);
    void advance();
    void serve(PeerId id);
    void read(PeerId id);
    void resume_writing(PeerId id);
    void drop(PeerId id, const std::vector<Packet>& last_packets = {});

    void save(PreparedCommit prepared);
    void note_failure(const Error& cause);
    void recover(const Error& cause);
    /// Closes the room without saving, so that its clients come back to whatever the store has.
    void abandon(const Error& cause);
    /// Abandons the room if its file has gone or changed. Returns whether it goes on.
    bool check_store();
    void plan_tick();
    void tick();
    void run(Job job);
    void set_alarm();
    void tidy_up_when_idle();
    void finish_closing();

    Runtime& runtime_;
    Strand strand_;
    std::string name_;
    Events events_;
    std::unique_ptr<Store> store_;
    Room room_;
    std::unordered_map<PeerId, PeerSocket> sockets_;
    std::vector<Packet> packets_;

    asio::steady_timer alarm_;
    std::optional<Time> alarm_time_;
    asio::steady_timer tick_timer_;
    bool tick_planned_ = false;
    asio::steady_timer tidy_timer_;
    bool tidy_planned_ = false;
    bool saved_since_planned_ = false;

    bool advance_posted_ = false;
    /// Another thread is writing to the store.
    bool store_busy_ = false;
    std::size_t jobs_running_ = 0;
    bool closing_ = false;
    /// What the clients are told when the room closes.
    Error farewell_;
    bool unsaveable_ = false;
    /// Unknown until the first commit.
    std::optional<bool> failing_;
};

}  // namespace hanji::server
