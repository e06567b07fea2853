#include "server/net/lobby.hpp"

#include "server/net/farewell.hpp"
#include "server/room/outbox.hpp"

namespace hanji::server {
namespace {

struct OpenedRoom {
    std::unique_ptr<Store> store;
    StoredRoom stored;
};

Result<OpenedRoom> open_room(const Settings& settings, const std::string& name, bool create) {
    HANJI_ASSIGN(std::unique_ptr<Store> store, settings.open_store(name, create));
    HANJI_ASSIGN(StoredRoom stored, StoredRoom::load(*store, settings.room));
    return OpenedRoom{std::move(store), std::move(stored)};
}

}  // namespace

void Lobby::greet(Socket socket) {
    if (closed_) return;
    const std::uint64_t id = ++last_newcomer_;
    Newcomer& newcomer =
        newcomers_.emplace(id, Newcomer{Channel(std::move(socket)), asio::steady_timer(strand_)})
            .first->second;
    newcomer.timer.expires_after(runtime_.settings.handshake_time);
    newcomer.timer.async_wait([this, id](ErrorCode) {
        auto late = newcomers_.extract(id);
        if (late) turn_away(std::move(late.mapped().channel), "no Hello came in time", true);
    });
    read_hello(id);
}

void Lobby::read_hello(std::uint64_t id) {
    const auto found = newcomers_.find(id);
    if (found == newcomers_.end()) return;
    Newcomer& newcomer = found->second;
    const auto bytes = newcomer.channel.read();
    newcomer.input.feed(bytes.value_or(""));
    const auto frame =
        at_place("this is a Hanji server, and got no Hello", newcomer.input.next(max_hello_bytes));
    if (bytes && frame && !*frame) {
        return newcomer.channel.when_readable(
            asio::bind_executor(strand_, [this, id](ErrorCode) { read_hello(id); }));
    }
    if (bytes) {
        auto greeting =
            frame.and_then([](auto hello) { return Greeting::parse(hello.value_or("")); });
        if (greeting) {
            route({std::move(newcomer.channel), *std::move(greeting),
                   std::string(newcomer.input.unread())});
        } else {
            turn_away(std::move(newcomer.channel), greeting.error().message, false);
        }
    }
    newcomers_.erase(found);
}

void Lobby::turn_away(Channel channel, const std::string& reason, bool temporary) {
    runtime_.log(Severity::warning, "turned a connection away: {}", reason);
    bid_farewell(runtime_, std::move(channel), {failure_frame(reason, temporary)});
}

void Lobby::route(Arrival arrival) {
    if (closed_) return turn_away(std::move(arrival.channel), "the server is stopping", true);
    const std::string name = arrival.greeting.room;
    const auto [found, is_new] = rooms_.try_emplace(name, Slot{asio::steady_timer(strand_)});
    Slot& slot = found->second;
    if (is_new) load(name, !arrival.greeting.archive_only);
    if (!slot.host) return slot.waiting.push_back(std::move(arrival));
    ++slot.guests;
    slot.host->admit(std::move(arrival));
}

void Lobby::load(const std::string& name, bool create) {
    runtime_.offload(
        runtime_.readers, strand_,
        [&settings = runtime_.settings, name, create] { return open_room(settings, name, create); },
        [this, name, create](Result<OpenedRoom> opened) {
            Slot& slot = rooms_.at(name);
            if (!opened) {
                std::erase_if(slot.waiting, [&](Arrival& arrival) {
                    // Somebody who would create the room may succeed where a reader has failed.
                    if (!create && !arrival.greeting.archive_only) return false;
                    turn_away(std::move(arrival.channel), opened.error().message, false);
                    return true;
                });
                return reroute(name);
            }
            runtime_.log(Severity::info, "{}: loaded at entry {}", name,
                         opened->stored.journal.seq());
            slot.host = std::make_shared<RoomHost>(runtime_, name, std::move(opened->store),
                                                   std::move(opened->stored), events_of(name));
            for (Arrival& arrival : std::exchange(slot.waiting, {})) route(std::move(arrival));
            if (closed_) unload(name);
        });
}

RoomHost::Events Lobby::events_of(const std::string& name) {
    const auto posting = [&](auto action) {
        return [strand = strand_, name, action] {
            asio::post(strand, [name, action] { action(name); });
        };
    };
    return {.left = posting([this](const std::string& room) { plan_unload(room); }),
            .broken = posting([this](const std::string& room) { unload(room); }),
            .closed = posting([this](const std::string& room) {
                runtime_.log(Severity::info, "{}: unloaded", room);
                reroute(room);
            })};
}

void Lobby::plan_unload(const std::string& name) {
    Slot& slot = rooms_.at(name);
    if (--slot.guests > 0 || !slot.host) return;
    slot.idle_timer.expires_after(runtime_.settings.idle_time);
    slot.idle_timer.async_wait([this, name](ErrorCode cancelled) {
        const auto found = rooms_.find(name);
        if (!cancelled && found != rooms_.end() && found->second.guests == 0) unload(name);
    });
}

void Lobby::unload(const std::string& name) {
    Slot& slot = rooms_.at(name);
    slot.idle_timer.cancel();
    if (const auto host = std::exchange(slot.host, nullptr)) host->close();
}

/// Forgets a room that is not open, and starts again for those who were waiting for it.
void Lobby::reroute(const std::string& name) {
    auto slot = rooms_.extract(name);
    for (Arrival& arrival : slot.mapped().waiting) route(std::move(arrival));
}

void Lobby::close() {
    closed_ = true;
    newcomers_.clear();
    for (const auto& [name, slot] : rooms_) unload(name);
}

}  // namespace hanji::server
