#include "server/net/host.hpp"

#include "common/log/stoppable_archive.hpp"
#include "common/wire/pulse.hpp"
#include "server/audience/replies.hpp"
#include "server/net/lingering_close.hpp"

namespace hanji::server {

Host::Host(Runtime& runtime, std::string name, Events events)
    : runtime_(runtime),
      strand_(runtime.make_strand()),
      name_(std::move(name)),
      events_(std::move(events)),
      tick_timer_(runtime.network) {}

void Host::admit(Arrival arrival) {
    asio::post(
        on_strand([this, arrival = std::move(arrival)]() mutable { join(std::move(arrival)); }));
}

void Host::close(Error farewell) {
    asio::post(on_strand([this, farewell = std::move(farewell)] {
        closing_.request_stop();
        if (!is_broken_) farewell_ = farewell;
    }));
}

void Host::advance_soon() {
    if (!std::exchange(advance_posted_, true))
        asio::post(on_strand([this] { advance_posted_ = false; }));
}

void Host::join(Arrival arrival) {
    if (!check()) return events_.handed_back(std::move(arrival));
    if (!std::exchange(tick_planned_, true)) plan_tick();
    const Hello& hello = arrival.hello;
    const auto id = front().join(hello, runtime_.now());
    if (!id) {
        turn_away(runtime_, std::move(arrival.channel), id.error());
        return events_.left();
    }
    log(Severity::info, "{} from {}{} joined as connection {}",
        hello.is_node ? "a node" : hello.name, arrival.channel.origin(),
        hello.grant.invite != 0 ? fmt::format(" by invite {}", hello.grant.invite) : "", *id);
    sockets_.emplace(*id, PeerSocket{std::move(arrival.channel)});
    front().receive(*id, arrival.unread);
}

void Host::serve_woken() {
    for (const PeerId id : front().take_woken()) serve(id);
}

void Host::serve(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    PeerSocket& socket = found->second;
    if (!socket.writing) {
        packets_.clear();
        if (!front().pull(id, packets_)) return drop(id, packets_);
        if (!socket.channel.write(packets_)) return drop(id);
        runtime_.metrics.count_sent(packets_);
        socket.writing = socket.channel.is_blocked();
        if (socket.writing)
            socket.channel.when_writable(on_strand([this, id](ErrorCode) { resume_writing(id); }));
    }
    if (!socket.reading && front().wants_input(id)) {
        socket.reading = true;
        socket.channel.when_readable(on_strand([this, id](ErrorCode) { read(id); }));
    }
}

void Host::read(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    found->second.reading = false;
    const auto bytes = found->second.channel.read();
    if (!bytes) return drop(id);
    front().receive(id, *bytes);
    if (bytes->empty()) serve(id);
}

void Host::resume_writing(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    Channel& channel = found->second.channel;
    if (!channel.flush()) return drop(id);
    if (channel.is_blocked())
        return channel.when_writable(on_strand([this, id](ErrorCode) { resume_writing(id); }));
    found->second.writing = false;
    serve(id);
}

void Host::drop(PeerId id, const std::vector<Packet>& last_packets) {
    auto socket = sockets_.extract(id);
    if (!last_packets.empty())
        close_after_sending(runtime_, std::move(socket.mapped().channel), last_packets);
    log(Severity::info, "connection {} left", id);
    front().leave(id);
    events_.left();
}

void Host::plan_tick() {
    tick_timer_.expires_after(Pulse::tick_time);
    tick_timer_.async_wait(on_strand([this](ErrorCode) {
        if (is_closing()) return;
        if (check()) tick();
        plan_tick();
    }));
}

void Host::tick() {
    // Much of what a large edit has taken is freed only some ticks later.
    constexpr int ticks_until_freed = 4;
    if (runtime_.memory.has_much_to_give_back()) ticks_giving_back_ = ticks_until_freed;
    if (ticks_giving_back_ > 0) {
        --ticks_giving_back_;
        runtime_.give_back_memory();
    }
    for (const PeerId id : front().tick()) {
        log(Severity::info, "connection {} has gone silent", id);
        drop(id);
    }
}

void Host::run(ThreadPool& pool, Job job, Archive& archive) {
    ++jobs_running_;
    offload(
        pool,
        [&archive, job = std::move(job), stop = closing_.get_token()] {
            StoppableArchive log(archive, stop);
            return job.run(log);
        },
        [this](const std::function<void()>& finish) {
            --jobs_running_;
            finish();
        });
}

void Host::run(std::vector<Job> jobs, Archive& archive) {
    for (Job& job : jobs) {
        ThreadPool& pool = runtime_.pool_for(job.kind);
        run(pool, std::move(job), archive);
    }
}

void Host::break_down(Error cause) {
    is_broken_ = true;
    farewell_ = std::move(cause);
    if (!is_closing()) events_.broken();
}

void Host::finish_closing(std::unique_ptr<Archive> archive, std::function<void()> forget) {
    tick_timer_.cancel();
    const Packet goodbye = failure_packet(farewell_);
    while (!sockets_.empty()) {
        // The last commit's outcomes go first, or its senders would take their edits for unsent.
        const PeerId id = sockets_.begin()->first;
        packets_.clear();
        if (front().pull(id, packets_)) packets_.push_back(goodbye);
        drop(id, packets_);
    }
    runtime_.offload(
        runtime_.writers, strand_,
        [archive = std::move(archive), forget = std::move(forget)]() mutable {
            archive.reset();
            forget();
            return true;
        },
        [self = shared_from_this()](bool) {
            self->runtime_.give_back_memory();
            self->events_.closed();
        });
}

}  // namespace hanji::server
