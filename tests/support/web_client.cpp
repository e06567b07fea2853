#include "tests/support/web_client.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/json.hpp>

namespace hanji {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace json = boost::json;
using asio::ip::tcp;

asio::io_context& context() {
    static asio::io_context io;
    return io;
}

tcp::socket dial(const Endpoint& endpoint) {
    tcp::socket socket(context());
    socket.connect({asio::ip::make_address(endpoint.host), endpoint.port});
    socket.set_option(tcp::no_delay(true));
    return socket;
}

}  // namespace

HttpReply fetch(const Endpoint& gateway, const std::string& target, const Headers& headers) {
    tcp::socket socket = dial(gateway);
    http::request<http::empty_body> request(http::verb::get, target, 11);
    request.set(http::field::host, gateway.text());
    for (const auto& [name, value] : headers) request.set(name, value);
    http::write(socket, request);
    beast::flat_buffer buffer;
    http::response<http::string_body> response;
    http::read(socket, buffer, response);
    HttpReply reply{response.result_int(), {}, response.body()};
    for (const auto& field : response) reply.headers.emplace(field.name_string(), field.value());
    return reply;
}

struct PageClient::Parts {
    /// Nothing once the connection has ended.
    std::optional<std::string> read() {
        const auto result = std::make_shared<std::optional<beast::error_code>>();
        socket.async_read(buffer,
                          [result](beast::error_code error, std::size_t) { *result = error; });
        for (context().restart(); !result->has_value();) {
            if (context().run_one_for(std::chrono::minutes(1)) == 0)
                throw std::runtime_error("nothing came");
        }
        if (result->value()) return std::nullopt;
        std::string message = beast::buffers_to_string(buffer.data());
        buffer.clear();
        return message;
    }

    beast::websocket::stream<tcp::socket, /*deflateSupported=*/false> socket;
    beast::flat_buffer buffer;
};

PageClient::PageClient(const Endpoint& gateway, const std::string& room, const Headers& headers)
    : parts_(new Parts{decltype(Parts::socket)(dial(gateway))}) {
    parts_->socket.set_option(beast::websocket::stream_base::decorator(
        [origin = "http://" + gateway.text(), headers](beast::websocket::request_type& request) {
            request.set(http::field::origin, origin);
            for (const auto& [name, value] : headers) request.set(name, value);
        }));
    parts_->socket.handshake(gateway.text(), '/' + room);
}

PageClient::~PageClient() = default;

void PageClient::send(const json::array& message) {
    send_bytes(json::serialize(message));
}

void PageClient::send_bytes(std::string_view message) {
    // If the gateway has hung up meanwhile, the next read says so.
    beast::error_code ignored;
    parts_->socket.write(asio::buffer(message), ignored);
}

void PageClient::say_hello(const std::string& name, const std::string& token, Size screen) {
    send({"hello", token, "the secret of the page of " + name, name, screen.width, screen.height});
}

void PageClient::join(const std::string& name, const std::string& token, Size screen) {
    say_hello(name, token, screen);
    await("setup");
}

json::object PageClient::receive() {
    const auto message = parts_->read();
    if (!message) throw std::runtime_error("the gateway has closed the connection");
    if (parts_->socket.got_binary()) return {{"file", message->size()}};
    return json::parse(*message).as_object();
}

std::string PageClient::await(std::string_view field, std::string_view part) {
    for (;;) {
        const json::object message = receive();
        const json::value* value = message.if_contains(field);
        if (value == nullptr) continue;
        if (std::string text = json::serialize(*value); text.find(part) != std::string::npos)
            return text;
    }
}

void PageClient::await_end() {
    while (parts_->read()) {
    }
}

int PageClient::descriptor() const {
    return parts_->socket.next_layer().native_handle();
}

}  // namespace hanji
