#pragma once

#include <stop_token>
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

/// Runs one room on a strand of its own, and connects its RoomFront to sockets. Any thread may call
/// its public members.
class Host : public std::enable_shared_from_this<Host> {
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

    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    void admit(Arrival arrival);
    /// Finishes saving, tells the clients, and closes the store. Nobody may be admitted afterwards.
    void close(Error farewell);

protected:
    Host(Runtime& runtime, std::string name, Events events);

    virtual RoomFront& front() = 0;
    /// Does whatever the room wants done. It is called after every handler.
    virtual void advance() = 0;
    /// Returns whether the room goes on. It is asked before each join and tick.
    virtual bool check() { return !is_broken(); }

    /// A handler that runs `action` on the strand, and then advance().
    template <class Action>
    auto on_strand(Action action) {
        return asio::bind_executor(strand_, [self = shared_from_this(), action = std::move(action)](
                                                auto&&... results) mutable {
            action(std::forward<decltype(results)>(results)...);
            self->advance();
        });
    }
    /// Has advance() called again, once other handlers have had their turn.
    void advance_soon();

    /// Runs `task` on `pool`, and then `done` with its result on the strand.
    template <class Task, class Done>
    void offload(ThreadPool& pool, Task task, Done done) {
        runtime_.offload(pool, strand_, std::move(task), on_strand(std::move(done)));
    }
    /// Once the room is closing, a job can read no further page of the log.
    void run(ThreadPool& pool, Job job, Archive& archive);
    void run(std::vector<Job> jobs, Archive& archive);
    bool has_jobs_running() const { return jobs_running_ > 0; }

    /// Writes to some of the woken peers, and waits for their input.
    void serve_woken();

    /// Asks to be closed. The peers are told `cause`.
    void break_down(Error cause);
    bool is_broken() const { return is_broken_; }
    bool is_closing() const { return closing_.stop_requested(); }
    /// Sends every peer its last packets. Another thread then closes the store, and calls `forget`
    /// to free the room's memory.
    void finish_closing(std::unique_ptr<Archive> archive, std::function<void()> forget);

    template <class... Args>
    void log(Severity severity, fmt::format_string<Args...> format, Args&&... args) const {
        runtime_.log(severity, "{}: {}", name_, fmt::format(format, std::forward<Args>(args)...));
    }
    Runtime& runtime() const { return runtime_; }
    const Strand& strand() const { return strand_; }
    const std::string& name() const { return name_; }

private:
    struct PeerSocket {
        Channel channel;
        bool reading = false;
        bool writing = false;
    };

    void join(Arrival arrival);
    void serve(PeerId id);
    void read(PeerId id);
    void resume_writing(PeerId id);
    void drop(PeerId id, const std::vector<Packet>& last_packets = {});
    void plan_tick();
    void tick();

    Runtime& runtime_;
    Strand strand_;
    std::string name_;
    Events events_;
    std::unordered_map<PeerId, PeerSocket> sockets_;
    std::vector<Packet> packets_;

    asio::steady_timer tick_timer_;
    bool tick_planned_ = false;
    bool advance_posted_ = false;
    std::size_t jobs_running_ = 0;
    int ticks_giving_back_ = 0;
    std::stop_source closing_;
    bool is_broken_ = false;
    /// What the peers are told when the room closes.
    Error farewell_;
};

}  // namespace hanji::server
