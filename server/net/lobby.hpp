#pragma once

#include <map>

#include "server/net/host.hpp"

namespace hanji::server {

/// Takes arrivals to their rooms. It loads a room when it is first wanted, and unloads it when it
/// has stood empty for a while. Call it on its strand.
class Lobby {
public:
    /// What its rooms are, and where it counts them.
    struct Purpose {
        /// It is called on another thread, and may take a while.
        std::function<Result<std::shared_ptr<Host>>(const std::string& name, bool create,
                                                    Host::Events)>
            open;
        Metrics::Number& rooms;
        Metrics::Number& connections;
        std::size_t max_connections = SIZE_MAX;
        /// For the log, when a room has closed.
        std::string_view closed_as;
    };

    Lobby(Runtime& runtime, Strand strand, Purpose purpose)
        : runtime_(runtime), strand_(std::move(strand)), purpose_(std::move(purpose)) {}

    void admit(Arrival arrival);
    /// Closes every room, and turns away whoever comes later.
    void close();

private:
    /// A room that is loading, open or closing.
    struct Slot {
        asio::steady_timer idle_timer;
        /// Null unless it is open.
        std::shared_ptr<Host> host;
        std::vector<Arrival> waiting;
        std::size_t connections = 0;
    };

    void list_rooms(Arrival arrival);
    void route(Arrival arrival);
    void load(const std::string& name, bool create);
    Host::Events events_of(const std::string& name);
    void plan_unload(const std::string& name);
    void unload(const std::string& name);
    void reroute(const std::string& name);

    Runtime& runtime_;
    Strand strand_;
    Purpose purpose_;

    std::map<std::string, Slot> rooms_;
    bool closed_ = false;
};

}  // namespace hanji::server
