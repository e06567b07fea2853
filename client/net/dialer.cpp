#include "client/net/dialer.hpp"

#include <atomic>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client/net/connection_race.hpp"
#include "common/base/time.hpp"
#include "common/net/channel.hpp"
#include "common/wire/pulse.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr Duration first_pause{50};
constexpr Duration longest_pause{1000};

}  // namespace

class Dialer::Driver {
public:
    Driver(Target target, Handler& handler) : target_(std::move(target)), handler_(handler) {
        asio::post(io_, [this] { dial(); });
        thread_ = std::thread([this] { io_.run(); });
    }

    void stop() {
        asio::post(io_, [this] {
            send();
            io_.stop();
        });
        thread_.join();
    }

    void flush() {
        if (flush_posted_.exchange(true)) return;
        asio::post(io_, [this] {
            flush_posted_ = false;
            send();
        });
    }

private:
    void dial() {
        if (const auto* local = std::get_if<LocalServer>(&target_)) {
            auto socket = (*local)();
            return socket ? start(Socket(io_, {AF_UNIX, 0}, socket->release()))
                          : lose(socket.error());
        }
        const auto& server = std::get<Address>(target_).server;
        resolver_.async_resolve(server.host, std::to_string(server.port),
                                tcp::resolver::numeric_service,
                                [this](ErrorCode error, const tcp::resolver::results_type& found) {
                                    if (error)
                                        return lose({error.message(), ErrorKind::unavailable});
                                    connect(found);
                                });
    }

    void connect(const tcp::resolver::results_type& found) {
        std::vector<tcp::endpoint> endpoints(found.begin(), found.end());
        // Each redial starts with the next address, in case one accepts and then says nothing.
        std::ranges::rotate(
            endpoints, endpoints.begin() + static_cast<std::ptrdiff_t>(losses_ % endpoints.size()));
        connect_to_any(io_, std::move(endpoints), [this](Result<tcp::socket> socket) {
            return socket ? start(Socket(*std::move(socket))) : lose(socket.error());
        });
    }

    void start(Socket socket) {
        channel_ = std::make_unique<Channel>(std::move(socket));
        if (const auto* address = std::get_if<Address>(&target_);
            address != nullptr && address->is_invite()) {
            std::ignore = channel_->encrypt(Tls::dial(address->fingerprint));
        }
        handler_.connected();
        if (std::holds_alternative<Address>(target_)) plan_tick();
        receive();
    }

    /// A handler for a wait on the present connection, which does nothing once that is lost.
    auto while_connected(void (Driver::*action)()) {
        return [this, action, losses = losses_](ErrorCode) {
            if (losses == losses_) (this->*action)();
        };
    }

    void plan_tick() {
        timer_.expires_after(Pulse::tick_time);
        timer_.async_wait(while_connected(&Driver::tick));
    }

    void tick() {
        if (const auto alive = handler_.tick(); !alive) return lose(alive.error());
        plan_tick();
        send();
    }

    void receive() {
        const auto received =
            channel_->read().and_then([&](auto bytes) { return handler_.received(bytes); });
        if (!received) return lose(received.error());
        channel_->when_readable(while_connected(&Driver::receive));
        send();
    }

    void send() {
        if (!channel_ || channel_->is_blocked()) return;
        std::string bytes = handler_.outgoing();
        if (bytes.empty()) return;
        const Packet packets = std::make_shared<const std::string>(std::move(bytes));
        after_writing(channel_->write({&packets, 1}));
    }

    void resume_writing() {
        after_writing(channel_->flush());
        send();
    }

    // Ignore a failed write. The next read reports the failure, and may first receive the server's
    // reason for closing.
    void after_writing(const Result<>& written) {
        if (written && channel_->is_blocked())
            channel_->when_writable(while_connected(&Driver::resume_writing));
    }

    void lose(const Error& cause) {
        ++losses_;
        const bool can_dial = !(channel_ && channel_->has_wrong_fingerprint());
        channel_.reset();
        if (!handler_.lost(cause, can_dial) || !can_dial) return;

        const auto now = std::chrono::steady_clock::now();
        const bool was_steady = now - std::exchange(last_loss_, now) > 2 * longest_pause;
        pause_ = was_steady ? first_pause : std::min(2 * pause_, longest_pause);
        timer_.expires_after(pause_);
        timer_.async_wait([this](ErrorCode) { dial(); });
    }

    Target target_;
    Handler& handler_;
    asio::io_context io_{1};
    asio::executor_work_guard<asio::io_context::executor_type> running_{io_.get_executor()};
    tcp::resolver resolver_{io_};
    asio::steady_timer timer_{io_};
    std::unique_ptr<Channel> channel_;
    std::uint64_t losses_ = 0;
    std::chrono::steady_clock::time_point last_loss_;
    Duration pause_ = first_pause;
    std::atomic<bool> flush_posted_ = false;
    std::thread thread_;
};

Dialer::Dialer(Target target, Handler& handler)
    : driver_(std::make_unique<Driver>(std::move(target), handler)) {}

Dialer::~Dialer() {
    driver_->stop();
}

void Dialer::flush() {
    driver_->flush();
}

}  // namespace hanji
