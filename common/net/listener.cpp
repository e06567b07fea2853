#include "common/net/listener.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <fcntl.h>

namespace hanji {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

}  // namespace

Listener::Listener(const asio::any_io_executor& strand, Handlers handlers)
    : handlers_(std::move(handlers)), acceptor_(strand), pause_(strand) {}

Result<tcp::endpoint> Listener::resolve(const Endpoint& endpoint) {
    asio::io_context context;
    ErrorCode error;
    const auto found = tcp::resolver(context).resolve(endpoint.host, std::to_string(endpoint.port),
                                                      tcp::resolver::numeric_service, error);
    if (error) return fail("cannot listen on {}: {}", endpoint.text(), error.message());
    for (const auto& candidate : found) {
        if (candidate.endpoint().address().is_v4()) return candidate.endpoint();
    }
    return found.begin()->endpoint();
}

Result<std::uint16_t> Listener::open(const Endpoint& endpoint, std::string_view option) {
    HANJI_ASSIGN(const tcp::endpoint resolved, resolve(endpoint));
    ErrorCode error;
    acceptor_.close(error);
    acceptor_.open(resolved.protocol(), error);
    // A restarted server must get its port back at once.
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(resolved, error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    if (error == asio::error::address_in_use) {
        return fail(
            "cannot listen on {}: the port is already in use; stop what has it, or choose another "
            "with {}",
            endpoint.text(), option);
    }
    if (error) return fail("cannot listen on {}: {}", endpoint.text(), error.message());
    ::fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
    const std::uint16_t port = acceptor_.local_endpoint(error).port();
    asio::post(acceptor_.get_executor(), [this] { accept(); });
    return port;
}

void Listener::accept() {
    if (!acceptor_.is_open()) return;
    acceptor_.async_accept(handlers_.executor(), [this](ErrorCode error, tcp::socket socket) {
        if (error == asio::error::operation_aborted) return;
        if (!error) {
            failing_ = false;
            handlers_.accepted(Socket(std::move(socket)));
            return accept();
        }
        if (!std::exchange(failing_, true)) handlers_.failing(error.message());
        // Out of descriptors, the connection stays queued, and accepting again at once would spin.
        pause_.expires_after(std::chrono::milliseconds(100));
        pause_.async_wait([this](ErrorCode cancelled) {
            if (!cancelled) accept();
        });
    });
}

void Listener::close() {
    ErrorCode ignored;
    acceptor_.close(ignored);
    pause_.cancel();
}

}  // namespace hanji
