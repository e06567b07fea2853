#include "client/web/page_socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "client/web/page_session.hpp"

namespace hanji::web {
namespace {

namespace websocket = boost::beast::websocket;
using guest::ErrorCode;
using guest::time_to_leave;

constexpr std::size_t max_hello_bytes = 4096;
constexpr std::size_t max_message_bytes = std::size_t{1} << 20;

/// Carries the messages of a PageSession. At most one is on its way to the page.
class PageSocket : public std::enable_shared_from_this<PageSocket> {
public:
    PageSocket(guest::Runtime& runtime, ChannelStream stream, guest::Admission::Place arrival)
        : runtime_(runtime),
          strand_{stream.get_executor()},
          socket_(std::move(stream)),
          arrival_(std::move(arrival)),
          deadline_(strand_.executor) {}

    void start(const Request& upgrade, guest::Guest guest) {
        socket_.next_layer().channel().keep_send_queue_short();
        socket_.auto_fragment(false);
        socket_.read_message_max(max_hello_bytes);
        session_ = std::make_shared<PageSession>(
            runtime_, strand_, std::move(guest),
            guest::posting(strand_, weak_from_this(), [this] { write(); }));
        close_in(runtime_.settings.handshake_time);
        on_stop_.emplace(runtime_.stopping.get_token(),
                         guest::posting(strand_, weak_from_this(), [this] {
                             if (arrival_) close();
                         }));
        socket_.async_accept(upgrade, [self = shared_from_this()](ErrorCode error) {
            error ? self->close() : self->read();
        });
    }

private:
    void read() {
        socket_.async_read(input_, [self = shared_from_this()](ErrorCode error, std::size_t) {
            error ? self->close() : self->take_message();
        });
    }

    void take_message() {
        const std::string_view message(static_cast<const char*>(input_.data().data()),
                                       input_.size());
        if (!session_ || !session_->receive(message)) return close();
        input_.clear();
        if (input_.capacity() > max_hello_bytes) input_.shrink_to_fit();
        if (std::exchange(arrival_, nullptr)) {
            deadline_.cancel();
            socket_.read_message_max(max_message_bytes);
        }
        write();
        read();
    }

    void write() {
        if (!session_) return;
        if (session_->has_ended() && !std::exchange(is_leaving_, true)) close_in(time_to_leave);
        if (output_) return;
        output_ = session_->take_message();
        if (!output_ && is_leaving_) return say_goodbye();
        if (!output_) return;
        socket_.binary(output_->is_file);
        socket_.async_write(boost::asio::buffer(output_->bytes),
                            [self = shared_from_this()](ErrorCode error, std::size_t) {
                                self->output_.reset();
                                error ? self->close() : self->write();
                            });
    }

    void say_goodbye() {
        // Nothing may be written after this.
        output_.emplace();
        socket_.async_close(websocket::close_code::normal,
                            [self = shared_from_this()](ErrorCode) { self->close(); });
    }

    void close_in(Duration time) {
        guest::run_after(deadline_, time, weak_from_this(), [this] { close(); });
    }

    void close() {
        session_.reset();
        socket_.next_layer().channel().close();
    }

    guest::Runtime& runtime_;
    Strand strand_;
    websocket::stream<ChannelStream, /*deflateSupported=*/false> socket_;
    guest::Admission::Place arrival_;
    boost::asio::steady_timer deadline_;
    std::optional<guest::StopCallback> on_stop_;

    std::shared_ptr<PageSession> session_;
    boost::beast::flat_buffer input_;
    std::optional<PageSession::Message> output_;
    bool is_leaving_ = false;
};

}  // namespace

void serve_page(guest::Runtime& runtime, ChannelStream stream, const Request& upgrade,
                guest::Guest guest, guest::Admission::Place arrival) {
    std::make_shared<PageSocket>(runtime, std::move(stream), std::move(arrival))
        ->start(upgrade, std::move(guest));
}

}  // namespace hanji::web
