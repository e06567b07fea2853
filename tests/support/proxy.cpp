#include "tests/support/proxy.hpp"

#include <array>

#include <arpa/inet.h>
#include <sys/socket.h>

namespace hanji {
namespace {

sockaddr_in socket_address(const Endpoint& endpoint) {
    return {AF_INET, htons(endpoint.port), {::inet_addr(endpoint.host.c_str())}};
}

void check(int status) {
    if (status != 0) throw std::runtime_error(system_error_text());
}

}  // namespace

Descriptor listen_on(Endpoint& endpoint, int backlog) {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address = socket_address(endpoint);
    socklen_t size = sizeof address;
    // It may take the place of a server that has just gone.
    const int on = 1;
    check(::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on));
    check(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size));
    check(::listen(socket.get(), backlog));
    check(::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size));
    endpoint.port = ntohs(address.sin_port);
    return socket;
}

Descriptor connect_to(const Endpoint& endpoint) {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address = socket_address(endpoint);
    check(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address));
    return socket;
}

Proxy::Proxy(Address server, std::size_t bytes_per_second)
    : server_(server.server), address_(std::move(server)), bytes_per_second_(bytes_per_second) {
    address_.server.port = 0;
    listener_ = listen_on(address_.server, SOMAXCONN);
    acceptor_ = std::jthread([this] { accept_all(); });
}

Proxy::~Proxy() {
    ::shutdown(listener_.get(), SHUT_RDWR);
    acceptor_.join();
    for (const Descriptor& socket : sockets_) ::shutdown(socket.get(), SHUT_RDWR);
}

void Proxy::accept_all() {
    while (Descriptor accepted{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
        const int number = accepted_++;
        const int client = sockets_.emplace_back(std::move(accepted)).get();
        const int server = sockets_.emplace_back(connect_to(server_)).get();
        threads_.emplace_back([=, this] { pass_on(number, client, server, false); });
        threads_.emplace_back([=, this] { pass_on(number, server, client, true); });
    }
}

void Proxy::pass_on(int number, int from, int to, bool is_from_server) {
    std::array<char, 16'384> buffer{};
    for (;;) {
        const auto count = ::recv(from, buffer.data(), buffer.size(), 0);
        if (number < silent_below_) return;
        if (count <= 0 || ::send(to, buffer.data(), count, MSG_NOSIGNAL) != count) break;
        if (!is_from_server) continue;
        bytes_passed_ += count;
        std::this_thread::sleep_for(
            std::chrono::microseconds(1'000'000 * count / bytes_per_second_));
    }
    ::shutdown(to, SHUT_WR);
}

}  // namespace hanji
