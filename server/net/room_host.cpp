#include "server/net/room_host.hpp"

#include <thread>

#include "common/system/environment.hpp"
#include "common/wire/pulse.hpp"
#include "server/audience/replies.hpp"
#include "server/net/lingering_close.hpp"

namespace hanji::server {
namespace {

Room make_room(const Settings& settings, const std::string& name, StoredRoom stored,
               RoomAccess room_access) {
    if (!settings.privacy) return {std::move(stored), settings.room};
    const auto& access = settings.privacy->access;
    const auto administer = [access, name, log = settings.log](const Order& order, Grant by) {
        auto decision = access->administer(name, order, by);
        // Leave the order's argument out of the log, since it may be a secret invite.
        if (decision)
            log(Severity::info,
                fmt::format("{}: order {} by invite {}", name, text_of(order).word, by.invite));
        return decision;
    };
    return {std::move(stored), settings.room, room_access, administer};
}

}  // namespace

RoomHost::RoomHost(Runtime& runtime, std::string name, OpenedRoom opened, Events events)
    : runtime_(runtime),
      strand_(runtime.make_strand()),
      name_(std::move(name)),
      events_(std::move(events)),
      store_(std::move(opened.store)),
      room_(make_room(runtime.settings, name_, std::move(opened.stored), opened.access)),
      alarm_(runtime.network),
      tick_timer_(runtime.network),
      tidy_timer_(runtime.network) {}

/// A handler that runs `action` on the strand, and then does whatever the room wants done.
template <class Action>
auto RoomHost::on_strand(Action action) {
    return asio::bind_executor(strand_, [self = shared_from_this(),
                                         action = std::move(action)](auto&&... results) mutable {
        action(std::forward<decltype(results)>(results)...);
        self->advance();
    });
}

void RoomHost::admit(Arrival arrival) {
    asio::post(
        on_strand([this, arrival = std::move(arrival)]() mutable { join(std::move(arrival)); }));
}

void RoomHost::close(Error farewell) {
    asio::post(on_strand([this, farewell = std::move(farewell)] {
        closing_ = true;
        if (!unsaveable_) farewell_ = farewell;
    }));
}

void RoomHost::join(Arrival arrival) {
    if (!check_store()) return events_.handed_back(std::move(arrival));
    const std::string person = fmt::format(
        "{} from {}{}", arrival.hello.name, arrival.channel.origin(),
        arrival.hello.grant.invite != 0 ? fmt::format(" by invite {}", arrival.hello.grant.invite)
                                        : "");
    const auto id = room_.join(arrival.hello, steady_time());
    if (!id) {
        turn_away(runtime_, std::move(arrival.channel), id.error());
        return events_.left();
    }
    runtime_.log(Severity::info, "{}: {} joined as connection {}", name_, person, *id);
    sockets_.emplace(*id, PeerSocket{std::move(arrival.channel)});
    room_.receive(*id, arrival.unread);
}

void RoomHost::advance() {
    if (!store_) return;
    const Time now = steady_time();
    room_.set_calendar_ahead(current_time() - now);
    if (!std::exchange(tick_planned_, true)) plan_tick();
    if (!closing_ && !unsaveable_) room_.work(now);
    // The disk works on the next batch while this thread sends the last one.
    if (!store_busy_ && !unsaveable_) {
        if (auto prepared = room_.take_commit(now, closing_)) save(*std::move(prepared));
    }
    for (Job& job : room_.take_jobs()) run(std::move(job));
    for (const PeerId id : room_.take_woken()) serve(id);
    // Yield so that the commit thread is scheduled as soon as each of its disk waits ends.
    if (store_busy_ && room_.has_woken()) std::this_thread::yield();

    if (closing_) {
        if (!store_busy_ && jobs_running_ == 0) finish_closing();
    } else if (unsaveable_) {
        return;  // The lobby is about to close the room.
    } else if (!room_.has_work() && !room_.has_woken()) {
        set_alarm();
    } else if (!std::exchange(advance_posted_, true)) {
        asio::post(on_strand([this] { advance_posted_ = false; }));
    }
}

void RoomHost::serve(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    PeerSocket& socket = found->second;
    if (!socket.writing) {
        packets_.clear();
        if (!room_.pull(id, packets_)) return drop(id, packets_);
        if (!socket.channel.write(packets_)) return drop(id);
        socket.writing = socket.channel.is_blocked();
        if (socket.writing)
            socket.channel.when_writable(on_strand([this, id](ErrorCode) { resume_writing(id); }));
    }
    if (!socket.reading && room_.wants_input(id)) {
        socket.reading = true;
        socket.channel.when_readable(on_strand([this, id](ErrorCode) { read(id); }));
    }
}

void RoomHost::read(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    found->second.reading = false;
    const auto bytes = found->second.channel.read();
    if (!bytes) return drop(id);
    room_.receive(id, *bytes);
    if (bytes->empty()) serve(id);
}

void RoomHost::resume_writing(PeerId id) {
    const auto found = sockets_.find(id);
    if (found == sockets_.end()) return;
    Channel& channel = found->second.channel;
    if (!channel.flush()) return drop(id);
    if (channel.is_blocked())
        return channel.when_writable(on_strand([this, id](ErrorCode) { resume_writing(id); }));
    found->second.writing = false;
    serve(id);
}

void RoomHost::drop(PeerId id, const std::vector<Packet>& last_packets) {
    auto socket = sockets_.extract(id);
    if (!last_packets.empty())
        close_after_sending(runtime_, std::move(socket.mapped().channel), last_packets);
    runtime_.log(Severity::info, "{}: connection {} left", name_, id);
    room_.leave(id);
    events_.left();
}

void RoomHost::save(PreparedCommit prepared) {
    store_busy_ = true;
    const auto start = std::chrono::steady_clock::now();
    runtime_.commit(
        strand_,
        [store = store_.get(), prepared = std::move(prepared)]() mutable {
            return std::move(prepared).save_to(*store);
        },
        on_strand([this, start](const Result<Receipt>& saved) {
            if (!saved) return recover(saved.error());
            store_busy_ = false;
            if (failing_ == true) runtime_.log(Severity::info, "{}: saving again", name_);
            if (std::exchange(failing_, false) != false)
                runtime_.metrics.rooms_failing.saved(name_);
            const Seq before = room_.feed().head().seq;
            room_.saved(*saved);
            Metrics& metrics = runtime_.metrics;
            ++metrics.commits;
            metrics.entries += static_cast<std::int64_t>(room_.feed().head().seq - before);
            metrics.commit_microseconds +=
                (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
            saved_since_planned_ = true;
            if (!tidy_planned_) tidy_up_when_idle();
        }));
}

void RoomHost::note_failure(const Error& cause) {
    if (std::exchange(failing_, true) != true || cause.kind == ErrorKind::unavailable)
        runtime_.log(Severity::error, "{}: cannot save: {}", name_, cause.message);
    runtime_.metrics.rooms_failing.failed(name_, cause.kind);
}

void RoomHost::abandon(const Error& cause) {
    store_busy_ = false;
    unsaveable_ = true;
    farewell_ = {cause.message, ErrorKind::unavailable};
    events_.broken();
}

void RoomHost::recover(const Error& cause) {
    ++runtime_.metrics.commit_failures;
    note_failure(cause);
    // The commit may yet turn up in the store, so its commands must not be refused.
    if (cause.kind == ErrorKind::unavailable) return abandon(cause);
    runtime_.offload(
        runtime_.writers, strand_,
        [store = store_.get(), &settings = runtime_.settings] {
            return StoredRoom::load(*store, settings.room.sequencer.journal, settings.kinds);
        },
        on_strand([this, cause](Result<StoredRoom> stored) {
            if (!stored) {
                runtime_.log(Severity::error, "{}: cannot reload: {}", name_,
                             stored.error().message);
                return abandon(cause);
            }
            store_busy_ = false;
            unsaveable_ = closing_;
            room_.save_failed(cause, *std::move(stored), steady_time());
        }));
}

bool RoomHost::check_store() {
    if (store_busy_ || unsaveable_) return !unsaveable_;
    const auto placed = store_->check_in_place();
    if (placed) return true;
    note_failure(placed.error());
    abandon(placed.error());
    return false;
}

void RoomHost::plan_tick() {
    tick_timer_.expires_after(Pulse::tick_time);
    tick_timer_.async_wait(on_strand([this](ErrorCode) {
        tick_planned_ = false;
        // An idle room must not go on looking saved after its file has gone.
        if (!closing_ && check_store()) tick();
    }));
}

void RoomHost::tick() {
    for (const PeerId id : room_.tick()) {
        runtime_.log(Severity::info, "{}: connection {} has gone silent", name_, id);
        drop(id);
    }
}

void RoomHost::run(Job job) {
    ++jobs_running_;
    runtime_.offload(
        runtime_.readers, strand_,
        [store = store_.get(), job = std::move(job)] { return job(*store); },
        on_strand([this](const std::function<void()>& finish) {
            --jobs_running_;
            finish();
        }));
}

void RoomHost::set_alarm() {
    const std::optional<Time> deadline = room_.deadline();
    if (!deadline || (alarm_time_ && *alarm_time_ <= *deadline)) return;
    alarm_time_ = deadline;
    alarm_.expires_after(std::max(*deadline - steady_time(), Duration(1)));
    alarm_.async_wait(on_strand([this](ErrorCode cancelled) {
        if (!cancelled) alarm_time_.reset();
    }));
}

void RoomHost::tidy_up_when_idle() {
    tidy_planned_ = true;
    saved_since_planned_ = false;
    tidy_timer_.expires_after(std::chrono::milliseconds(500));
    tidy_timer_.async_wait(on_strand([this](ErrorCode) {
        if (closing_) return;
        if (saved_since_planned_ || store_busy_) return tidy_up_when_idle();
        tidy_planned_ = false;
        store_busy_ = true;
        runtime_.offload(
            runtime_.writers, strand_,
            [store = store_.get()] {
                store->tidy_up();
                return true;
            },
            on_strand([this](bool) { store_busy_ = false; }));
    }));
}

void RoomHost::finish_closing() {
    runtime_.metrics.rooms_failing.unloaded(name_);
    alarm_.cancel();
    tick_timer_.cancel();
    tidy_timer_.cancel();
    const Packet goodbye = failure_packet(farewell_);
    while (!sockets_.empty()) {
        // The last commit's outcomes go first, or its senders would take their edits for unsent.
        const PeerId id = sockets_.begin()->first;
        packets_.clear();
        if (room_.pull(id, packets_)) packets_.push_back(goodbye);
        drop(id, packets_);
    }
    runtime_.offload(
        runtime_.writers, strand_,
        [store = std::move(store_)]() mutable {
            store.reset();
            return true;
        },
        [self = shared_from_this()](bool) { self->events_.closed(); });
}

}  // namespace hanji::server
