#include "server/net/listener.hpp"

#include <fcntl.h>

namespace hanji::server {

using asio::ip::tcp;

Listener::Listener(Runtime& runtime, const Strand& strand, Accepted accepted)
    : runtime_(runtime), accepted_(std::move(accepted)), acceptor_(strand), pause_(strand) {}

Result<tcp::endpoint> Listener::resolve(const Endpoint& endpoint) {
    asio::io_context context;
    ErrorCode error;
    const auto found = tcp::resolver(context).resolve(endpoint.host, std::to_string(endpoint.port),
                                                      tcp::resolver::numeric_service, error);
    if (error) return fail("{}", error.message());
    for (const auto& candidate : found) {
        if (candidate.endpoint().address().is_v4()) return candidate.endpoint();
    }
    return found.begin()->endpoint();
}

Result<std::uint16_t> Listener::open(const tcp::endpoint& endpoint) {
    ErrorCode error;
    acceptor_.close(error);
    acceptor_.open(endpoint.protocol(), error);
    // A restarted server must get its port back at once.
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint, error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    if (error == asio::error::address_in_use) {
        return fail(
            "the port is already in use; stop what has it, or choose another with --listen");
    }
    if (error) return fail("{}", error.message());
    ::fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
    const std::uint16_t port = acceptor_.local_endpoint(error).port();
    asio::post(acceptor_.get_executor(), [this] { accept(); });
    return port;
}

void Listener::accept() {
    if (!acceptor_.is_open()) return;
    acceptor_.async_accept(runtime_.network, [this](ErrorCode error, tcp::socket socket) {
        if (error == asio::error::operation_aborted) return;
        if (!error) {
            failing_ = false;
            accepted_(Socket(std::move(socket)));
            return accept();
        }
        if (!std::exchange(failing_, true)) {
            runtime_.log(Severity::error, "cannot accept connections: {}", error.message());
        }
        // Out of descriptors, the connection stays queued, and accepting again at once would spin.
        pause_.expires_after(std::chrono::milliseconds(100));
        pause_.async_wait([this](ErrorCode) { accept(); });
    });
}

void Listener::close() {
    ErrorCode ignored;
    acceptor_.close(ignored);
    pause_.cancel();
}

}  // namespace hanji::server
