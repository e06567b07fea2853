#include "server/net/lobby.hpp"

#include "server/audience/replies.hpp"
#include "server/net/lingering_close.hpp"

namespace hanji::server {
namespace {

/// A newcomer wants to know at once why a room does not open. A client that was in it has edits to
/// bring, and is told to try again if the cause may pass.
Error as_told_to(const Hello& hello, Error cause, bool is_file) {
    if (!hello.is_returning()) return cause;
    if (cause.kind == ErrorKind::missing)
        return {
            fmt::format("the room{} has been removed, with its edits", is_file ? "'s file" : ""),
            cause.kind};
    if (cause.kind == ErrorKind::locked || cause.kind == ErrorKind::storage ||
        cause.kind == ErrorKind::full)
        cause.kind = ErrorKind::unavailable;
    return cause;
}

}  // namespace

void Lobby::admit(Arrival arrival) {
    if (arrival.hello.lists_rooms) return list_rooms(std::move(arrival));
    route(std::move(arrival));
}

void Lobby::list_rooms(Arrival arrival) {
    const auto visible = [catalog = runtime_.settings.catalog, hello = arrival.hello] {
        return hello.grant.is_operator ? catalog->room_names() : std::vector{hello.room};
    };
    runtime_.offload(runtime_.readers, strand_, visible,
                     [this, channel = std::move(arrival.channel)](
                         const Result<std::vector<std::string>>& names) mutable {
                         if (!names) return turn_away(runtime_, std::move(channel), names.error());
                         close_after_sending(runtime_, std::move(channel), {rooms_packet(*names)});
                     });
}

void Lobby::route(Arrival arrival) {
    if (closed_) return turn_away(runtime_, std::move(arrival.channel), runtime_.settings.farewell);
    if (const std::size_t limit = purpose_.max_connections;
        std::cmp_greater_equal(purpose_.connections.load(), limit)) {
        return turn_away(runtime_, std::move(arrival.channel),
                         {fmt::format("the server is full: it takes {} connections", limit),
                          ErrorKind::unavailable});
    }
    const std::string name = arrival.hello.room;
    const auto [found, is_new] = rooms_.try_emplace(name, Slot{asio::steady_timer(strand_)});
    Slot& slot = found->second;
    if (is_new) load(name, arrival.hello.creates_room());
    if (!slot.host) return slot.waiting.push_back(std::move(arrival));
    ++slot.connections;
    ++purpose_.connections;
    slot.host->admit(std::move(arrival));
}

void Lobby::load(const std::string& name, bool create) {
    runtime_.offload(
        runtime_.loaders, strand_,
        [&open = purpose_.open, name, create, events = events_of(name)] {
            return open(name, create, events);
        },
        [this, name, create](Result<std::shared_ptr<Host>> opened) {
            Slot& slot = rooms_.at(name);
            if (!opened) {
                std::erase_if(slot.waiting, [&](Arrival& arrival) {
                    // This attempt could not create the room, so try again for arrivals that can.
                    if (!create && arrival.hello.creates_room()) return false;
                    turn_away(
                        runtime_, std::move(arrival.channel),
                        as_told_to(arrival.hello, opened.error(), /*is_file=*/!runtime_.service));
                    return true;
                });
                return reroute(name);
            }
            ++purpose_.rooms;
            slot.host = *std::move(opened);
            for (Arrival& arrival : std::exchange(slot.waiting, {})) route(std::move(arrival));
            if (closed_ || slot.connections == 0) unload(name);
        });
}

Host::Events Lobby::events_of(const std::string& name) {
    const auto posting = [&](auto action) {
        return [strand = strand_, name, action] {
            asio::post(strand, [name, action] { action(name); });
        };
    };
    return {.left = posting([this](const std::string& room) { plan_unload(room); }),
            .broken = posting([this](const std::string& room) { unload(room); }),
            .handed_back =
                [this, name](Arrival arrival) {
                    asio::post(strand_, [this, name, arrival = std::move(arrival)]() mutable {
                        plan_unload(name);
                        route(std::move(arrival));
                    });
                },
            .closed = posting([this](const std::string& room) {
                runtime_.log(Severity::info, "{}: {}", room, purpose_.closed_as);
                --purpose_.rooms;
                reroute(room);
            })};
}

void Lobby::plan_unload(const std::string& name) {
    Slot& slot = rooms_.at(name);
    --purpose_.connections;
    if (--slot.connections > 0 || !slot.host) return;
    slot.idle_timer.expires_after(runtime_.settings.idle_time);
    slot.idle_timer.async_wait([this, name](ErrorCode cancelled) {
        const auto found = rooms_.find(name);
        if (!cancelled && found != rooms_.end() && found->second.connections == 0) unload(name);
    });
}

void Lobby::unload(const std::string& name) {
    Slot& slot = rooms_.at(name);
    slot.idle_timer.cancel();
    if (const auto host = std::exchange(slot.host, nullptr))
        host->close(closed_ ? runtime_.settings.farewell
                            : Error{"the server has closed the room", ErrorKind::unavailable});
}

/// Forgets a room that is not open, and starts again for those who were waiting for it.
void Lobby::reroute(const std::string& name) {
    auto slot = rooms_.extract(name);
    for (Arrival& arrival : slot.mapped().waiting) route(std::move(arrival));
}

void Lobby::close() {
    closed_ = true;
    for (const auto& [name, slot] : rooms_) unload(name);
}

}  // namespace hanji::server
