#include "server/net/server.hpp"

#include <array>
#include <mutex>
#include <thread>

#include <sys/socket.h>

#include "common/net/interfaces.hpp"
#include "common/net/listener.hpp"
#include "server/net/handshakes.hpp"
#include "server/net/lobby.hpp"
#include "server/net/monitor.hpp"

namespace hanji::server {
namespace {

Listener::Handlers accepting(Runtime& runtime, std::function<void(Socket)> accepted) {
    return {[&runtime] { return runtime.network.get_executor(); }, std::move(accepted),
            [&runtime](const std::string& cause) {
                runtime.log(Severity::error, "cannot accept connections: {}", cause);
            }};
}

}  // namespace

struct Server::Parts {
    explicit Parts(Settings settings) : runtime(std::move(settings)) {}

    Runtime runtime;
    Lobby lobby{runtime};
    Handshakes handshakes{runtime, lobby.strand(),
                          [this](Arrival arrival) { lobby.admit(std::move(arrival)); }};
    Listener listener{lobby.strand(), accepting(runtime, [this](Socket socket) {
                          handshakes.start(std::move(socket), /*trusted=*/false);
                      })};
    Listener monitor{lobby.strand(), accepting(runtime, [this](Socket socket) {
                         answer_monitor(runtime, std::move(socket));
                     })};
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
    const auto& privacy = parts_->runtime.settings.privacy;
    HANJI_ASSIGN(const bool is_local, is_loopback(endpoint));
    if (!is_local && !privacy)
        return fail("cannot listen on {}: beyond loopback, it needs TLS and invites",
                    endpoint.text());
    for (const Rules* rules : parts_->runtime.settings.kinds) {
        if (privacy && !rules->own_name().empty())
            HANJI_TRY(privacy->access->reserve(rules->own_name()));
    }
    HANJI_ASSIGN(const std::uint16_t port, parts_->listener.open(endpoint, "--listen"));
    if (privacy) {
        privacy->access->advertise(
            {.server = advertised.value_or(from_outside({endpoint.host, port})),
             .fingerprint = privacy->certificate.fingerprint()});
    }
    return Endpoint{endpoint.host, port};
}

Result<Endpoint> Server::monitor(const Endpoint& endpoint) {
    HANJI_ASSIGN(const bool is_local, is_loopback(endpoint));
    if (!is_local)
        return fail("cannot listen on {}: metrics are for loopback only", endpoint.text());
    HANJI_ASSIGN(const std::uint16_t port, parts_->monitor.open(endpoint, "--metrics"));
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
