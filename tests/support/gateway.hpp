#pragma once

#include "tests/support/programs.hpp"

namespace hanji {

/// A fixture with a server on loopback, and a gateway in front of it.
struct WithGateway : Programs {
    /// Starts a server without invites. Returns the address of the room "test".
    std::string serve_open(const Words& gateway_options = {});
    /// Starts a private server, in whose room "test" olga has drawn one cell. Returns her invite.
    std::string serve_private(const Words& gateway_options = {});
    /// Starts the gateway, on the ports of the last one if there was one.
    void start_gateway(const std::string& server_address, const Words& options = {});
    /// The token of a new invite.
    std::string token(const std::string& role) const;

    /// An ssh command line up to the user's name. The key is made if it is new; "" is none.
    Words ssh(const std::string& key = "key") const;
    /// A whole ssh command line, with `words` after the host.
    Words ssh_as(const std::string& user, const Words& words, const std::string& key = "key") const;
    /// Runs that command to its end.
    Finished over_ssh(const std::string& user, const Words& words, std::string_view input = "",
                      const std::string& key = "key") const;

    std::string owner;
    std::unique_ptr<Process> gateway;
    Endpoint ssh_endpoint{.port = 0};
    Endpoint web_endpoint{.port = 0};
    std::string url;
};

}  // namespace hanji
