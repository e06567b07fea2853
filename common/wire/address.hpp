#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji {

inline constexpr std::uint16_t default_port = 7437;
inline constexpr std::string_view default_room = "main";

struct Endpoint {
    std::string host = "127.0.0.1";
    std::uint16_t port = default_port;

    /// Reads HOST[:PORT]. An IPv6 address stands in brackets.
    static Result<Endpoint> parse(std::string_view text);
    std::string text() const;
};

/// Where a room is: hanji://HOST[:PORT][/NAME]. An invite has TOKEN.FINGERPRINT@ before the host.
struct Address {
    Endpoint server;
    std::string room{default_room};
    std::string token;
    std::string fingerprint;

    bool is_invite() const { return !token.empty(); }

    static bool has_scheme(std::string_view text);
    /// The scheme may be left out.
    static Result<Address> parse(std::string_view written);
    /// Without the secret, so it may stand in any message.
    std::string text() const;
    std::string invite() const;
};

}  // namespace hanji
