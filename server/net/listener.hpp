#pragma once

#include <functional>

#include <boost/asio/ip/tcp.hpp>

#include "common/net/channel.hpp"
#include "common/wire/address.hpp"
#include "server/net/runtime.hpp"

namespace hanji::server {

/// Accepts TCP connections on a strand.
class Listener {
public:
    using Accepted = std::function<void(Socket)>;

    Listener(Runtime& runtime, const Strand& strand, Accepted accepted);

    static Result<asio::ip::tcp::endpoint> resolve(const Endpoint& endpoint);
    /// Returns the port, which the system chooses if it is 0.
    Result<std::uint16_t> open(const asio::ip::tcp::endpoint& endpoint);
    /// Call it on the strand.
    void close();

private:
    void accept();

    Runtime& runtime_;
    Accepted accepted_;
    asio::ip::tcp::acceptor acceptor_;
    asio::steady_timer pause_;
    bool failing_ = false;
};

}  // namespace hanji::server
