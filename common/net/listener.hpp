#pragma once

#include <functional>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/net/channel.hpp"
#include "common/wire/address.hpp"

namespace hanji {

/// Accepts TCP connections on a strand.
class Listener {
public:
    struct Handlers {
        /// Gives the executor of the next connection.
        std::function<boost::asio::any_io_executor()> executor;
        std::function<void(Socket)> accepted;
        /// Called once for each run of failures. The listener goes on trying.
        std::function<void(const std::string& cause)> failing;
    };

    Listener(const boost::asio::any_io_executor& strand, Handlers handlers);

    static Result<boost::asio::ip::tcp::endpoint> resolve(const Endpoint& endpoint);
    /// Returns the port, which the system chooses if it is 0. If it is in use, the message names
    /// `option` as the way to choose another.
    Result<std::uint16_t> open(const Endpoint& endpoint, std::string_view option);
    /// Call it on the strand.
    void close();

private:
    void accept();

    Handlers handlers_;
    boost::asio::ip::tcp::acceptor acceptor_;
    boost::asio::steady_timer pause_;
    bool failing_ = false;
};

}  // namespace hanji
