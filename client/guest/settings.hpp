#pragma once

#include <functional>

#include "common/base/time.hpp"
#include "common/wire/address.hpp"

namespace hanji::guest {

/// For an export, and for a query that reads the whole canvas.
inline constexpr std::int64_t max_exported_cells = 1'000'000;

struct Settings {
    Endpoint server;
    /// Of the server's certificate. Empty if it has no invites.
    std::string fingerprint;

    std::size_t max_guests = 2000;
    /// How long a connection has to say who it is. With ssh, a person may have to confirm the
    /// host key and type a passphrase in this time.
    Duration handshake_time = std::chrono::seconds(60);
    /// Any thread may call it.
    std::function<void(const std::string&)> log = [](const std::string&) {};
};

}  // namespace hanji::guest
