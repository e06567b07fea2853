#include "tests/support/raw_connection.hpp"

#include "common/system/environment.hpp"
#include "common/wire/command_codec.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/process.hpp"
#include "tests/support/proxy.hpp"

namespace hanji {

RawConnection::RawConnection(const Endpoint& server, const std::string& fingerprint)
    : socket_(connect_to(server)) {
    if (fingerprint.empty()) return;
    tls_ = Tls::dial(fingerprint);
    must(write_all(socket_.get(), tls_->take_output()));
}

proto::ClientMessage RawConnection::hello(const std::string& name, const std::string& room) {
    proto::ClientMessage message;
    message.mutable_hello()->set_version(protocol_version);
    message.mutable_hello()->set_room(room);
    message.mutable_hello()->set_name(name);
    message.mutable_hello()->set_client_id(random_id());
    return message;
}

proto::ClientMessage RawConnection::first_command(std::string_view line) {
    proto::ClientMessage message;
    message.mutable_commands()->set_first_counter(1);
    encode(command_of(line), *message.mutable_commands()->add_commands());
    return message;
}

proto::ClientMessage RawConnection::goodbye() {
    proto::ClientMessage message;
    message.mutable_goodbye();
    return message;
}

void RawConnection::send_bytes(std::string_view bytes) const {
    if (tls_) tls_->send(bytes);
    must(write_all(socket_.get(), tls_ ? tls_->take_output() : bytes));
}

void RawConnection::send_and_finish(const proto::ClientMessage& message) const {
    tls_->send(*make_packet(message));
    tls_->finish_sending();
    must(write_all(socket_.get(), tls_->take_output()));
}

std::optional<std::string> RawConnection::read() const {
    await_readable(socket_.get());
    std::string bytes = must(read_some(socket_.get()));
    if (bytes.empty()) return std::nullopt;
    if (!tls_) return bytes;
    std::string plain;
    must(tls_->receive(bytes, plain));
    must(write_all(socket_.get(), tls_->take_output()));
    return plain;
}

void RawConnection::send(const proto::ClientMessage& message) const {
    send_bytes(*make_packet(message));
}

std::string RawConnection::read_to_end() const {
    std::string all;
    while (const auto bytes = read()) all += *bytes;
    return all;
}

proto::ServerMessage RawConnection::await(proto::ServerMessage::KindCase kind) {
    for (proto::ServerMessage message;;) {
        while (const auto packet = must(input_.next(max_server_packet_bytes))) {
            if (parse_message(*packet, message) && message.kind_case() == kind) return message;
        }
        const auto bytes = read();
        if (!bytes)
            throw std::runtime_error("the server has closed the connection: " +
                                     message.failure().reason());
        input_.feed(*bytes);
    }
}

std::string http_get(const Endpoint& server, std::string_view target) {
    const RawConnection connection(server);
    connection.send_bytes(fmt::format("GET {} HTTP/1.1\r\nHost: here\r\n\r\n", target));
    return connection.read_to_end();
}

}  // namespace hanji
