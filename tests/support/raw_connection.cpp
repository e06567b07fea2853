#include "tests/support/raw_connection.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include "common/system/environment.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/process.hpp"

namespace hanji {

RawConnection::RawConnection(const Endpoint& server)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in loopback{AF_INET, htons(server.port), {htonl(INADDR_LOOPBACK)}};
    if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&loopback), sizeof loopback) !=
        0) {
        throw std::runtime_error(system_error_text());
    }
}

proto::ClientMessage RawConnection::hello(const std::string& name, const std::string& room) {
    proto::ClientMessage message;
    message.mutable_hello()->set_version(protocol_version);
    message.mutable_hello()->set_room(room);
    message.mutable_hello()->set_name(name);
    message.mutable_hello()->set_client_id(random_id());
    return message;
}

void RawConnection::send_bytes(std::string_view bytes) const {
    must(write_all(socket_.get(), bytes));
}

void RawConnection::send(const proto::ClientMessage& message) const {
    send_bytes(*make_packet(message));
}

std::string RawConnection::read_to_end() const {
    for (std::string all;;) {
        await_readable(socket_.get());
        const std::string bytes = must(read_some(socket_.get()));
        if (bytes.empty()) return all;
        all += bytes;
    }
}

proto::ServerMessage RawConnection::await(proto::ServerMessage::KindCase kind) {
    for (proto::ServerMessage message;;) {
        while (const auto packet = must(input_.next(max_server_packet_bytes))) {
            if (parse_message(*packet, message) && message.kind_case() == kind) return message;
        }
        await_readable(socket_.get());
        const std::string bytes = must(read_some(socket_.get()));
        if (bytes.empty())
            throw std::runtime_error("the server has closed the connection: " +
                                     message.failure().reason());
        input_.feed(bytes);
    }
}

}  // namespace hanji
