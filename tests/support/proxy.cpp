#include "tests/support/proxy.hpp"

#include <array>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "common/system/environment.hpp"

namespace hanji {
namespace {

sockaddr_in socket_address(const Endpoint& endpoint) {
    return {AF_INET, htons(endpoint.port), {::inet_addr(endpoint.host.c_str())}};
}

void check(int status) {
    if (status != 0) throw std::runtime_error(system_error_text());
}

/// Empty if nothing listens there.
Descriptor try_to_connect(const Endpoint& endpoint) {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address = socket_address(endpoint);
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return {};
    return socket;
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
    Descriptor socket = try_to_connect(endpoint);
    if (!socket) throw std::runtime_error("cannot connect to " + endpoint.text());
    return socket;
}

Endpoint own_endpoint() {
    const std::uint64_t bits = random_id();
    Endpoint endpoint{
        fmt::format("127.{}.{}.{}", 1 + bits % 250, (bits >> 8) % 250, 1 + (bits >> 16) % 250), 0};
    listen_on(endpoint, 1);
    return endpoint;
}

Proxy::Proxy(Address server, std::size_t bytes_per_second)
    : servers_{server.server}, address_(std::move(server)), bytes_per_second_(bytes_per_second) {
    listen();
}

Proxy::Proxy(const std::vector<Endpoint>& servers, const std::string& room)
    : servers_(servers), address_{.room = room} {
    listen();
}

void Proxy::listen() {
    address_.server.port = 0;
    listener_ = listen_on(address_.server, SOMAXCONN);
    acceptor_ = std::jthread([this] { accept_all(); });
}

Proxy::~Proxy() {
    ::shutdown(listener_.get(), SHUT_RDWR);
    acceptor_.join();
    for (const Link& link : links_) {
        ::shutdown(link.client.get(), SHUT_RDWR);
        ::shutdown(link.server.get(), SHUT_RDWR);
    }
}

void Proxy::accept_all() {
    while (Descriptor client{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
        const int number = accepted_++;
        Descriptor server;
        for (std::size_t tried = 0; !server && tried < servers_.size(); ++tried)
            server = try_to_connect(servers_[(number + tried) % servers_.size()]);
        if (!server) continue;
        const int on = 1;
        for (const int socket : {client.get(), server.get()})
            ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        Link& link = links_.emplace_back(number, std::move(client), std::move(server));
        for (const bool is_from_server : {false, true})
            threads_.emplace_back([this, &link, is_from_server] { pass_on(link, is_from_server); });
    }
}

void Proxy::pass_on(Link& link, bool is_from_server) {
    const int from = (is_from_server ? link.server : link.client).get();
    const int to = (is_from_server ? link.client : link.server).get();
    std::array<char, 16'384> buffer{};
    for (;;) {
        const auto count = ::recv(from, buffer.data(), buffer.size(), 0);
        if (link.number < silent_below_) return;
        if (count <= 0) break;
        if (is_from_server && link.loses_answer) {
            ++answers_lost_;
            break;
        }
        if (const char* marker = marker_;
            !is_from_server && marker != nullptr &&
            std::string_view(buffer.data(), count).find(marker) != std::string_view::npos)
            link.loses_answer = marker_.exchange(nullptr) != nullptr;
        if (::send(to, buffer.data(), count, MSG_NOSIGNAL) != count) break;
        if (!is_from_server) continue;
        bytes_passed_ += count;
        std::this_thread::sleep_for(
            std::chrono::microseconds(1'000'000 * count / bytes_per_second_));
    }
    ::shutdown(to, SHUT_WR);
}

}  // namespace hanji
