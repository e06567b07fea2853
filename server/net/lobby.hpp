#pragma once

#include <map>

#include "server/net/room_host.hpp"

namespace hanji::server {

/// Takes arrivals to their rooms. It loads a room when it is first wanted, and unloads it when it
/// has stood empty for a while. Call it on its strand.
class Lobby {
public:
    explicit Lobby(Runtime& runtime)
        : runtime_(runtime), strand_(asio::make_strand(runtime.network)) {}

    const Strand& strand() const { return strand_; }

    void admit(Arrival arrival);
    /// Closes every room, and turns away whoever comes later.
    void close();

private:
    /// A room that is loading, open or closing.
    struct Slot {
        asio::steady_timer idle_timer;
        /// Null unless it is open.
        std::shared_ptr<RoomHost> host;
        std::vector<Arrival> waiting;
        std::size_t connections = 0;
    };

    void list_rooms(Arrival arrival);
    void route(Arrival arrival);
    void load(const std::string& name, bool create);
    RoomHost::Events events_of(const std::string& name);
    void plan_unload(const std::string& name);
    void unload(const std::string& name);
    void reroute(const std::string& name);

    Runtime& runtime_;
    Strand strand_;

    std::map<std::string, Slot> rooms_;
    bool closed_ = false;
};

}  // namespace hanji::server
