#include "server/net/lingering_close.hpp"

#include "server/audience/replies.hpp"

namespace hanji::server {
namespace {

class LingeringClose : public std::enable_shared_from_this<LingeringClose> {
public:
    LingeringClose(Runtime& runtime, Channel channel)
        : strand_(asio::make_strand(runtime.network)),
          channel_(std::move(channel)),
          timer_(strand_) {}

    void start() {
        asio::post(strand_, [self = shared_from_this()] {
            self->timer_.expires_after(std::chrono::seconds(1));
            self->timer_.async_wait([self](ErrorCode) { self->channel_.close(); });
            self->advance();
        });
    }

private:
    void advance() {
        if (!channel_.flush() || !channel_.read()) {
            timer_.cancel();
            return;
        }
        auto again = asio::bind_executor(strand_, [self = shared_from_this()](ErrorCode error) {
            if (!error) self->advance();
        });
        if (channel_.is_blocked()) return channel_.when_writable(std::move(again));
        // Clients of the first release drop what they read together with close_notify. So that
        // waits until the client has closed, or the time is up.
        if (!channel_.is_encrypted()) channel_.finish_writing();
        channel_.when_readable(std::move(again));
    }

    Strand strand_;
    Channel channel_;
    asio::steady_timer timer_;
};

}  // namespace

void turn_away(Runtime& runtime, Channel channel, const Error& cause) {
    ++runtime.metrics.connections_refused;
    runtime.log(Severity::warning, "turned {} away: {}", channel.origin(), cause.message);
    close_after_sending(runtime, std::move(channel), {failure_packet(cause)});
}

void close_after_sending(Runtime& runtime, Channel channel, const std::vector<Packet>& packets) {
    channel.cancel_waits();
    if (channel.write(packets))
        std::make_shared<LingeringClose>(runtime, std::move(channel))->start();
}

}  // namespace hanji::server
