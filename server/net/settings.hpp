#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/text/names.hpp"
#include "server/access/privacy.hpp"
#include "server/room/room.hpp"
#include "server/store/catalog.hpp"

namespace hanji::server {

enum class Severity : std::uint8_t { info, warning, error };

struct Settings {
    /// With a SharedCatalog, the server is a node of a service.
    std::shared_ptr<Catalog> catalog;
    RoomKinds kinds;
    std::function<void(Severity, const std::string&)> log = [](Severity, const std::string&) {};

    /// With it, connections from the network need TLS and an invite.
    std::optional<Privacy> privacy;

    /// What clients are told when the server stops. They come back if it is `unavailable`.
    Error farewell{"the server is stopping", ErrorKind::unavailable};

    RoomLimits room;
    /// By default, four fifths of what the machine or its cgroup has.
    std::optional<std::size_t> max_memory;
    std::size_t max_connections = 20'000;
    std::size_t max_name_bytes = max_person_name_bytes;
    /// How long a new connection has to say who it is.
    Duration handshake_time = std::chrono::seconds(10);
    /// How long a room stays loaded with nobody in it.
    Duration idle_time = std::chrono::seconds(30);
    /// The network runs on this many threads. Others are started as slow work needs them.
    unsigned threads = 1;

    /// For a node: the threads that commit and read in all, each with a connection to the database.
    std::size_t store_threads = 12;
    /// For a node: how far the service's clock is ahead of steady_time().
    Duration clock_ahead{};
};

}  // namespace hanji::server
