#include "server/net/server.hpp"

#include <array>
#include <mutex>
#include <thread>

#include <ifaddrs.h>
#include <net/if.h>
#include <sys/socket.h>

#include "server/net/handshakes.hpp"
#include "server/net/listener.hpp"
#include "server/net/lobby.hpp"
#include "server/net/monitor.hpp"

namespace hanji::server {
namespace {

/// The address at which others are most likely to reach this machine.
std::string outward_address() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return Endpoint{}.host;
    const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> all(first, ::freeifaddrs);
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
        return asio::ip::address_v4(
                   ntohl(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr))
            .to_string();
    }
    return Endpoint{}.host;
}

std::string cannot_listen_on(const Endpoint& endpoint) {
    return "cannot listen on " + endpoint.text();
}

}  // namespace

Result<bool> is_loopback(const Endpoint& endpoint) {
    HANJI_ASSIGN(const auto resolved,
                 at_place(cannot_listen_on(endpoint), Listener::resolve(endpoint)));
    return resolved.address().is_loopback();
}

struct Server::Parts {
    explicit Parts(Settings settings) : runtime(std::move(settings)) {}

    Runtime runtime;
    Lobby lobby{runtime};
    Handshakes handshakes{runtime, lobby.strand(),
                          [this](Arrival arrival) { lobby.admit(std::move(arrival)); }};
    Listener listener{runtime, lobby.strand(), [this](Socket socket) {
                          handshakes.start(std::move(socket), /*trusted=*/false);
                      }};
    Listener monitor{runtime, lobby.strand(),
                     [this](Socket socket) { answer_monitor(runtime, std::move(socket)); }};
    asio::executor_work_guard<asio::io_context::executor_type> running{
        runtime.network.get_executor()};
    std::vector<std::thread> threads;
    std::mutex stopping;
};

Server::Server(Settings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
    for (unsigned count = 0; count < parts_->runtime.network_threads(); ++count) {
        parts_->threads.emplace_back([this] { parts_->runtime.network.run(); });
    }
}

Server::~Server() {
    stop();
}

void Server::stop() {
    const std::scoped_lock lock(parts_->stopping);
    if (parts_->threads.empty()) return;
    asio::post(parts_->lobby.strand(), [this] {
        parts_->listener.close();
        parts_->monitor.close();
        parts_->handshakes.close();
        parts_->lobby.close();
    });
    parts_->running.reset();
    for (std::thread& thread : parts_->threads) thread.join();
    parts_->threads.clear();
}

Result<Endpoint> Server::listen(const Endpoint& endpoint,
                                const std::optional<Endpoint>& advertised) {
    const std::string place = cannot_listen_on(endpoint);
    const auto& privacy = parts_->runtime.settings.privacy;
    HANJI_ASSIGN(const auto resolved, at_place(place, Listener::resolve(endpoint)));
    if (!resolved.address().is_loopback() && !privacy)
        return fail("{}: beyond loopback, it needs TLS and invites", place);
    for (const Rules* rules : parts_->runtime.settings.kinds) {
        if (privacy && !rules->own_name().empty())
            HANJI_TRY(privacy->access->reserve(rules->own_name()));
    }
    HANJI_ASSIGN(const std::uint16_t port, at_place(place, parts_->listener.open(resolved)));
    if (privacy) {
        const Endpoint reachable{
            resolved.address().is_unspecified() ? outward_address() : endpoint.host, port};
        privacy->access->advertise({.server = advertised.value_or(reachable),
                                    .fingerprint = privacy->certificate.fingerprint()});
    }
    return Endpoint{endpoint.host, port};
}

Result<Endpoint> Server::monitor(const Endpoint& endpoint) {
    const std::string place = cannot_listen_on(endpoint);
    HANJI_ASSIGN(const auto resolved, at_place(place, Listener::resolve(endpoint)));
    if (!resolved.address().is_loopback()) return fail("{}: metrics are for loopback only", place);
    HANJI_ASSIGN(const std::uint16_t port, at_place(place, parts_->monitor.open(resolved)));
    return Endpoint{endpoint.host, port};
}

Result<Descriptor> Server::connect() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return fail("cannot make a socket pair: {}", system_error_text());
    }
    Socket socket(parts_->runtime.network, {AF_UNIX, 0}, ends[0]);
    asio::post(parts_->lobby.strand(), [this, socket = std::move(socket)]() mutable {
        parts_->handshakes.start(std::move(socket), /*trusted=*/true);
    });
    return Descriptor(ends[1]);
}

}  // namespace hanji::server
