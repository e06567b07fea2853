#pragma once

#include "common/secure/tls.hpp"
#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji {

/// Speaks the protocol by hand, or fails to, to a server on loopback.
class RawConnection {
public:
    /// With a `fingerprint`, it speaks TLS.
    explicit RawConnection(const Endpoint& server, const std::string& fingerprint = "");

    static proto::ClientMessage hello(const std::string& name, const std::string& room = "test");
    /// A script line as the first command of its client.
    static proto::ClientMessage first_command(std::string_view line);
    static proto::ClientMessage goodbye();

    void send_bytes(std::string_view bytes) const;
    void send(const proto::ClientMessage& message) const;
    /// With TLS: sends close_notify in the same write.
    void send_and_finish(const proto::ClientMessage& message) const;
    bool has_got_close_notify() const { return tls_->has_other_side_finished(); }
    /// Skips messages of other kinds.
    proto::ServerMessage await(proto::ServerMessage::KindCase kind);
    std::string read_to_end() const;
    std::string failure() { return await(proto::ServerMessage::kFailure).failure().reason(); }

private:
    /// Nothing means that the server has closed the socket.
    std::optional<std::string> read() const;

    Descriptor socket_;
    std::unique_ptr<Tls> tls_;
    PacketReader input_;
};

/// The whole answer, with its headers.
std::string http_get(const Endpoint& server, std::string_view target);

}  // namespace hanji
