#include "server/net/server.hpp"

#include <array>
#include <thread>

#include <sys/socket.h>

#include "server/net/listener.hpp"
#include "server/net/lobby.hpp"

namespace hanji::server {

struct Server::Parts {
    explicit Parts(Settings settings) : runtime(std::move(settings)) {}

    Runtime runtime;
    Lobby lobby{runtime};
    Listener listener{runtime, lobby.strand(),
                      [this](Socket socket) { lobby.greet(std::move(socket)); }};
    asio::executor_work_guard<asio::io_context::executor_type> running{
        runtime.network.get_executor()};
    std::vector<std::thread> threads;
};

Server::Server(Settings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
    for (unsigned count = 0; count < parts_->runtime.settings.threads; ++count) {
        parts_->threads.emplace_back([this] { parts_->runtime.network.run(); });
    }
}

Server::~Server() {
    asio::post(parts_->lobby.strand(), [this] {
        parts_->listener.close();
        parts_->lobby.close();
    });
    parts_->running.reset();
    for (std::thread& thread : parts_->threads) thread.join();
}

Result<Endpoint> Server::listen(const Endpoint& endpoint) {
    const std::string place = "cannot listen on " + endpoint.text();
    HANJI_ASSIGN(const auto resolved,
                 at_place(place, Listener::resolve(parts_->runtime, endpoint)));
    if (!resolved.address().is_loopback()) {
        return fail(
            "{}: anyone who can reach it could edit; listen on 127.0.0.1 and share it through SSH",
            place);
    }
    HANJI_ASSIGN(const std::uint16_t port, at_place(place, parts_->listener.open(resolved)));
    return Endpoint{endpoint.host, port};
}

Result<Descriptor> Server::connect() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return fail("cannot make a socket pair: {}", system_error_text());
    }
    Socket socket(parts_->runtime.network, {AF_UNIX, 0}, ends[0]);
    asio::post(parts_->lobby.strand(), [this, socket = std::move(socket)]() mutable {
        parts_->lobby.greet(std::move(socket));
    });
    return Descriptor(ends[1]);
}

}  // namespace hanji::server
