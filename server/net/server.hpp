#pragma once

#include <memory>

#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"
#include "server/net/settings.hpp"

namespace hanji::server {

/// Serves rooms on threads of its own, for as long as it exists.
class Server {
public:
    explicit Server(Settings settings);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Finishes what is being saved, tells the clients, and closes every room. Any thread may call
    /// it, and the destructor does.
    void stop();

    /// Starts to accept connections, and returns where. Beyond loopback, the settings must have
    /// privacy. Invites will lead to `advertised`; without that, to where it listens.
    Result<Endpoint> listen(const Endpoint& endpoint,
                            const std::optional<Endpoint>& advertised = {});
    /// For a node, once it listens: tells the others where they reach it.
    Result<> enrol(const Endpoint& reached_at);
    /// Starts to answer /metrics and /healthz. Only a node does that beyond loopback, for a
    /// balancer.
    Result<Endpoint> monitor(const Endpoint& endpoint);

    /// A connection for a client in this process. It needs no port, and no invite.
    Result<Descriptor> connect();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hanji::server
