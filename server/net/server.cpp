#include "server/net/server.hpp"

#include <mutex>
#include <thread>

#include <sys/socket.h>

#include "common/net/interfaces.hpp"
#include "common/net/listener.hpp"
#include "server/net/follower_host.hpp"
#include "server/net/handshakes.hpp"
#include "server/net/lobby.hpp"
#include "server/net/monitor.hpp"
#include "server/net/room_host.hpp"
#include "server/net/uploads.hpp"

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

    void admit(Arrival arrival) {
        if (arrival.hello.uploads_room) return uploads.start(std::move(arrival));
        // In a service even the owner's own clients come by way of a follower, so that they stay
        // connected when the room moves to another node.
        Lobby& lobby = runtime.service && !arrival.hello.is_node ? followed_rooms : rooms;
        lobby.admit(std::move(arrival));
    }

    Result<Descriptor> connect() {
        HANJI_ASSIGN(auto ends, make_socket_pair());
        Socket socket(runtime.network, {AF_UNIX, 0}, ends[0].release());
        asio::post(strand, [this, socket = std::move(socket)]() mutable {
            handshakes.start(std::move(socket), /*trusted=*/true);
        });
        return std::move(ends[1]);
    }

    Runtime runtime;
    Strand strand = asio::make_strand(runtime.network);
    Lobby rooms{
        runtime,
        strand,
        {.open = std::bind_front(RoomHost::open, std::ref(runtime)),
         .rooms = runtime.metrics.rooms_loaded,
         .connections = runtime.service ? runtime.metrics.links : runtime.metrics.connections,
         .max_connections = runtime.service ? SIZE_MAX : runtime.settings.max_connections,
         .closed_as = "unloaded"}};
    Lobby followed_rooms{runtime,
                         strand,
                         {.open = std::bind_front(FollowerHost::open, std::ref(runtime),
                                                  [this] { return connect(); }),
                          .rooms = runtime.metrics.rooms_followed,
                          .connections = runtime.metrics.connections,
                          .max_connections = runtime.settings.max_connections,
                          .closed_as = "no longer followed"}};
    Uploads uploads{runtime, strand};
    Handshakes handshakes{runtime, strand, [this](Arrival arrival) { admit(std::move(arrival)); }};
    Listener listener{strand, accepting(runtime, [this](Socket socket) {
                          handshakes.start(std::move(socket), /*trusted=*/false);
                      })};
    Listener monitor{strand, accepting(runtime, [this](Socket socket) {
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
    asio::post(parts_->strand, [this] {
        parts_->listener.close();
        parts_->monitor.close();
    });
    // A client turns to another node only once it has been welcomed, so joins under way may finish.
    if (parts_->runtime.service) std::this_thread::sleep_for(std::chrono::milliseconds(250));
    asio::post(parts_->strand, [this] {
        parts_->handshakes.close();
        parts_->uploads.close();
        parts_->rooms.close();
        parts_->followed_rooms.close();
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

Result<> Server::enrol(const Endpoint& reached_at) {
    const Runtime& runtime = parts_->runtime;
    const auto& privacy = runtime.settings.privacy;
    return runtime.service->enrol(
        {reached_at, privacy ? privacy->certificate.fingerprint() : "", runtime.node_secret});
}

Result<Endpoint> Server::monitor(const Endpoint& endpoint) {
    HANJI_ASSIGN(const bool is_local, is_loopback(endpoint));
    if (!is_local && !parts_->runtime.service)
        return fail("cannot listen on {}: metrics are for loopback only", endpoint.text());
    HANJI_ASSIGN(const std::uint16_t port, parts_->monitor.open(endpoint, "--metrics"));
    return Endpoint{endpoint.host, port};
}

Result<Descriptor> Server::connect() {
    return parts_->connect();
}

}  // namespace hanji::server
