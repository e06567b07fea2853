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
    /// Finishes what is being saved, tells the clients, and closes every room.
    ~Server();

    /// Starts to accept connections, and returns where. Only loopback is allowed. Call it once.
    Result<Endpoint> listen(const Endpoint& endpoint);

    /// A connection for a client in this process. It needs no port.
    Result<Descriptor> connect();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hanji::server
