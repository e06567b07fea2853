#include "server/net/room_host.hpp"

#include <thread>

#include "common/system/environment.hpp"

namespace hanji::server {
namespace {

Result<OpenedRoom> open_room(const Settings& settings, const std::string& name, bool create) {
    auto existing = settings.catalog->acquire(name, /*create=*/false);
    const bool is_new = create && !existing && existing.error().kind == ErrorKind::missing;
    HANJI_ASSIGN(std::unique_ptr<Store> store,
                 is_new ? settings.catalog->acquire(name, /*create=*/true) : std::move(existing));
    HANJI_ASSIGN(StoredRoom stored,
                 StoredRoom::load(*store, settings.room.sequencer.journal, settings.kinds));
    HANJI_ASSIGN(RoomAccess access,
                 settings.privacy ? settings.privacy->access->open_room(name, stored.info, is_new)
                                  : RoomAccess{});
    return OpenedRoom{std::move(store), std::move(stored), std::move(access)};
}

std::unique_ptr<Room> make_room(const Settings& settings, const std::string& name,
                                StoredRoom stored, const RoomAccess& room_access) {
    if (!settings.privacy) return std::make_unique<Room>(std::move(stored), settings.room);
    const auto& access = settings.privacy->access;
    const auto administer = [access, name, log = settings.log](const Order& order, Grant by) {
        auto decision = access->administer(name, order, by);
        // Leave the order's argument out of the log, since it may be a secret invite.
        if (decision)
            log(Severity::info,
                fmt::format("{}: order {} by invite {}", name, text_of(order).word, by.invite));
        return decision;
    };
    return std::make_unique<Room>(std::move(stored), settings.room, room_access, administer);
}

/// The commit may yet turn up in the store, or another writer may run its commands. So they must
/// not be refused.
bool is_reason_to_close(const Error& cause) {
    return cause.kind == ErrorKind::unavailable || cause.kind == ErrorKind::fenced;
}

}  // namespace

Result<std::shared_ptr<Host>> RoomHost::open(Runtime& runtime, const std::string& name, bool create,
                                             Events events) {
    HANJI_ASSIGN(OpenedRoom opened, open_room(runtime.settings, name, create));
    runtime.log(Severity::info, "{}: loaded at entry {}", name, opened.stored.journal.seq());
    if (const std::string& warning = opened.stored.info.warning; !warning.empty())
        runtime.log(Severity::warning, "{}: {}", name, warning);
    if (opened.access.voided > 0) {
        runtime.log(
            Severity::warning,
            "{}: this is another room than had the name before; invites that are now void: {}",
            name, opened.access.voided);
    }
    runtime.metrics.rooms_failing.loaded(name);
    return std::make_shared<RoomHost>(runtime, name, std::move(opened), std::move(events));
}

RoomHost::RoomHost(Runtime& runtime, const std::string& name, OpenedRoom opened, Events events)
    : Host(runtime, name, std::move(events)),
      store_(std::move(opened.store)),
      room_(make_room(runtime.settings, name, std::move(opened.stored), opened.access)),
      alarm_(runtime.network),
      tidy_timer_(runtime.network) {
    if (runtime.service)
        links_ = std::make_unique<FollowerLinks>(*room_, runtime.settings.room.audience);
}

RoomFront& RoomHost::front() {
    if (links_) return *links_;
    return *room_;
}

void RoomHost::advance() {
    if (!store_) return;
    const Time now = runtime().now();
    room_->set_calendar_ahead(current_time() - now);
    if (!is_closing() && !unsaveable_) room_->work(now);
    // The disk works on the next batch while this thread sends the last one.
    if (!store_busy_ && !unsaveable_) {
        if (auto prepared = room_->take_commit(now, is_closing())) save(*std::move(prepared));
    }
    run(room_->take_jobs(), *store_);
    serve_woken();
    // Yield so that the commit thread is scheduled as soon as each of its disk waits ends.
    if (store_busy_ && !is_commit_large_ && room_->has_woken()) std::this_thread::yield();

    if (is_closing()) {
        if (store_busy_ || has_jobs_running()) return;
        runtime().metrics.rooms_failing.unloaded(name());
        alarm_.cancel();
        tidy_timer_.cancel();
        finish_closing(std::move(store_), [this] {
            links_.reset();
            room_.reset();
        });
    } else if (unsaveable_) {
        return;  // The lobby is about to close the room.
    } else if (room_->has_work() || front().has_woken()) {
        advance_soon();
    } else {
        set_alarm();
    }
}

void RoomHost::save(PreparedCommit prepared) {
    store_busy_ = true;
    is_commit_large_ = prepared.is_large();
    runtime().commit(
        strand(), is_commit_large_,
        [store = store_.get(), prepared = std::move(prepared)]() mutable {
            return std::move(prepared).save_to(*store);
        },
        on_strand([this, start = std::chrono::steady_clock::now()](const Result<Receipt>& receipt) {
            return receipt ? saved(*receipt, start) : recover(receipt.error());
        }));
}

void RoomHost::saved(Receipt receipt, std::chrono::steady_clock::time_point start) {
    store_busy_ = false;
    Metrics& metrics = runtime().metrics;
    if (failing_ == true) log(Severity::info, "saving again");
    if (std::exchange(failing_, false) != false) metrics.rooms_failing.saved(name());
    const Seq before = room_->feed().head().seq;
    room_->saved(std::move(receipt));
    ++metrics.commits;
    metrics.entries += static_cast<std::int64_t>(room_->feed().head().seq - before);
    metrics.commit_microseconds +=
        (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
    saved_since_planned_ = true;
    if (!tidy_planned_) tidy_up_when_idle();
    if (store_->wants_preparing()) keep_house(&Store::prepare);
}

void RoomHost::note_failure(const Error& cause) {
    // In a service the room goes on under its next owner, and the catalog knows the node's health.
    if (links_ && is_reason_to_close(cause))
        return log(Severity::warning, "giving the room up: {}", cause.message);
    if (std::exchange(failing_, true) != true || cause.kind == ErrorKind::unavailable)
        log(Severity::error, "cannot save: {}", cause.message);
    runtime().metrics.rooms_failing.failed(name(), cause.kind);
}

void RoomHost::abandon(const Error& cause) {
    store_busy_ = false;
    unsaveable_ = true;
    break_down({cause.message, ErrorKind::unavailable});
}

void RoomHost::recover(const Error& cause) {
    ++runtime().metrics.commit_failures;
    note_failure(cause);
    if (is_reason_to_close(cause)) return abandon(cause);
    offload(
        runtime().writers,
        [store = store_.get(), &settings = runtime().settings] {
            return StoredRoom::load(*store, settings.room.sequencer.journal, settings.kinds);
        },
        [this, cause](Result<StoredRoom> stored) {
            if (!stored) {
                log(Severity::error, "cannot reload: {}", stored.error().message);
                return abandon(cause);
            }
            store_busy_ = false;
            unsaveable_ = is_closing();
            room_->save_failed(cause, *std::move(stored), runtime().now());
        });
}

bool RoomHost::check() {
    if (store_busy_ || unsaveable_) return !unsaveable_;
    const auto placed = store_->check_in_place();
    if (placed) return true;
    note_failure(placed.error());
    abandon(placed.error());
    return false;
}

void RoomHost::set_alarm() {
    const std::optional<Time> deadline = room_->deadline();
    if (!deadline || (alarm_time_ && *alarm_time_ <= *deadline)) return;
    alarm_time_ = deadline;
    alarm_.expires_after(std::max(*deadline - runtime().now(), Duration(1)));
    alarm_.async_wait(on_strand([this](ErrorCode cancelled) {
        if (!cancelled) alarm_time_.reset();
    }));
}

void RoomHost::tidy_up_when_idle() {
    tidy_planned_ = true;
    saved_since_planned_ = false;
    tidy_timer_.expires_after(std::chrono::milliseconds(500));
    tidy_timer_.async_wait(on_strand([this](ErrorCode) {
        if (is_closing()) return;
        if (saved_since_planned_ || store_busy_) return tidy_up_when_idle();
        tidy_planned_ = false;
        keep_house(&Store::tidy_up);
    }));
}

void RoomHost::keep_house(void (Store::*chore)()) {
    store_busy_ = true;
    offload(
        std::exchange(is_commit_large_, false) ? runtime().large_writers() : runtime().writers,
        [store = store_.get(), chore] {
            std::invoke(chore, *store);
            return true;
        },
        [this](bool) { store_busy_ = false; });
}

}  // namespace hanji::server
