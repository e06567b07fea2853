#pragma once

#include <map>

#include "server/net/host.hpp"

namespace hanji::server {

/// Takes new connections through TLS, their Hello, and their invite or the node's secret. Call it
/// on its strand.
class Handshakes {
public:
    using Admitted = std::function<void(Arrival)>;

    Handshakes(Runtime& runtime, Strand strand, Admitted admitted)
        : runtime_(runtime), strand_(std::move(strand)), admitted_(std::move(admitted)) {}

    /// A `trusted` connection comes from this process, and needs no invite.
    void start(Socket socket, bool trusted);
    void close();

private:
    struct Handshake {
        Channel channel;
        asio::steady_timer timer;
        bool needs_invite = false;
        PacketReader input;
    };

    void read_hello(std::uint64_t id);
    /// Nothing if the Hello is not complete yet.
    Result<std::optional<Hello>> take_hello(Handshake& handshake, std::string_view bytes) const;
    void check_invite(Arrival arrival);
    void check_node(Arrival arrival);
    void dismiss(std::uint64_t id, const Error& cause);

    Runtime& runtime_;
    Strand strand_;
    Admitted admitted_;
    /// Oldest first.
    std::map<std::uint64_t, Handshake> under_way_;
    std::uint64_t last_id_ = 0;
    bool closed_ = false;
};

}  // namespace hanji::server
