#include "client/web/connection.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "client/web/page_socket.hpp"
#include "client/web/routes.hpp"
#include "common/base/overloaded.hpp"
#include "common/secure/secrets.hpp"

namespace hanji::web {
namespace {

namespace http = boost::beast::http;
using guest::ErrorCode;

/// Other sites on the same host may have set large cookies.
constexpr std::uint32_t max_header_bytes = 32 * 1024;

/// Answers one request after another, until one of them asks for a WebSocket.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(guest::Runtime& runtime, const Site& site, Socket socket)
        : runtime_(runtime),
          site_(site),
          strand_{socket.get_executor()},
          stream_(Channel(std::move(socket))),
          peer_(stream_.channel().origin()),
          deadline_(strand_.executor) {}

    void start() {
        arrival_ = runtime_.admission.arrive(site_.is_behind_proxy ? "" : peer_);
        if (!arrival_) return;
        if (site_.certificate)
            std::ignore = stream_.channel().encrypt(Tls::serve(*site_.certificate));
        on_stop_.emplace(runtime_.stopping.get_token(),
                         guest::posting(strand_, weak_from_this(), [this] { close(); }));
        read();
    }

private:
    const Request& request() const { return parser_->get(); }

    void read() {
        // One time limit covers the request and its answer.
        deadline_.expires_after(runtime_.settings.handshake_time);
        deadline_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
            if (!cancelled) self->close();
        });
        parser_.emplace().header_limit(max_header_bytes);
        http::async_read(stream_, buffer_, *parser_,
                         [self = shared_from_this()](ErrorCode error, std::size_t) {
                             error ? self->close() : self->answer();
                         });
    }

    void answer() {
        if (!site_.answers_to(request()[http::field::host]))
            return write(Response::of(
                421, "this gateway does not go by that name; its host can give it with --url"));
        if (request().method() != http::verb::get && request().method() != http::verb::head)
            return write(Response::of(405, "there are only GET and HEAD"));
        std::visit(Overloaded{[&](Response response) { write(std::move(response)); },
                              [&](const RoomPage& wanted) { open_page(wanted); },
                              [&](const RoomPicture& wanted) { make_picture(wanted); }},
                   route(request().target()));
    }

    std::string sender() const {
        std::string_view forwarded_for;
        for (auto [field, end] = request().equal_range("X-Forwarded-For"); field != end; ++field)
            forwarded_for = field->value();
        return site_.sender(peer_, forwarded_for);
    }

    void open_page(const RoomPage& wanted) {
        if (!boost::beast::websocket::is_upgrade(request())) return write(page());
        if (!site_.is_own_origin(request()[http::field::origin], request()[http::field::host]))
            return write(Response::of(403, "only the gateway's own page may connect"));
        deadline_.cancel();
        on_stop_.reset();
        serve_page(runtime_, std::move(stream_), request(),
                   {.origin = sender(), .room = wanted.room}, std::move(arrival_));
    }

    void make_picture(const RoomPicture& wanted) {
        const auto make = [&runtime = runtime_, wanted, origin = sender(),
                           stop = closed_.get_token()] {
            return picture(runtime, wanted, origin, stop);
        };
        runtime_.jobs.run(make,
                          guest::posting(strand_, weak_from_this(), [this](Result<Response> made) {
                              write(made ? *std::move(made) : Response::of(made.error()));
                          }));
    }

    void write(Response answer) {
        response_ = {static_cast<http::status>(answer.status), request().version()};
        response_.keep_alive(request().keep_alive());
        response_.set(http::field::content_type, answer.content_type);
        response_.set(http::field::cache_control, "private, no-cache");
        response_.set("Content-Security-Policy", answer.security_policy());
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Referrer-Policy", "no-referrer");
        if (!answer.location.empty()) response_.set(http::field::location, answer.location);
        if (response_.result() == http::status::ok) tag(answer.body);
        if (response_.result() != http::status::not_modified) {
            response_.content_length(answer.body.size());
            if (request().method() != http::verb::head) response_.body() = std::move(answer.body);
        }
        http::async_write(stream_, response_,
                          [self = shared_from_this()](ErrorCode error, std::size_t) {
                              const bool goes_on = !error && self->response_.keep_alive();
                              self->response_ = {};
                              goes_on ? self->read() : self->close();
                          });
    }

    void tag(std::string_view body) {
        const std::string tag = fmt::format("\"{}\"", digest_of(body));
        response_.set(http::field::etag, tag);
        if (request()[http::field::if_none_match].find(tag) != std::string_view::npos)
            response_.result(http::status::not_modified);
    }

    void close() {
        closed_.request_stop();
        deadline_.cancel();
        stream_.channel().close();
    }

    guest::Runtime& runtime_;
    const Site& site_;
    Strand strand_;
    ChannelStream stream_;
    std::string peer_;
    guest::Admission::Place arrival_;
    boost::asio::steady_timer deadline_;
    std::optional<guest::StopCallback> on_stop_;
    std::stop_source closed_;

    boost::beast::flat_buffer buffer_;
    std::optional<http::request_parser<http::empty_body>> parser_;
    http::response<http::string_body> response_;
};

}  // namespace

void serve(guest::Runtime& runtime, const Site& site, Socket socket) {
    std::make_shared<Exchange>(runtime, site, std::move(socket))->start();
}

}  // namespace hanji::web
