#pragma once

#include "common/usage/usage.hpp"
#include "common/wire/address.hpp"
#include "server/net/settings.hpp"

namespace hanji::server {

/// What the command line of `hanji-server` says.
struct Options {
    Endpoint listen;
    std::optional<Endpoint> advertise;
    std::optional<Endpoint> metrics;
    std::string data;
    /// A libpq connection string.
    std::optional<std::string> store;
    std::optional<Endpoint> node_address;
    bool is_private = false;
    std::string certificate;
    std::string key;
    bool new_invite = false;
    std::string invite_file;
    std::size_t max_rooms = 10'000;
    Settings settings;
};

Usage program(RoomKinds kinds);

/// Serves until SIGINT, SIGTERM or SIGHUP.
Result<> serve(const Options& options);

}  // namespace hanji::server
