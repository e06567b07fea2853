#include "client/net/dialer.hpp"

#include <atomic>
#include <thread>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client/net/strand.hpp"
#include "common/base/time.hpp"
#include "common/base/while_alive.hpp"
#include "common/net/channel.hpp"
#include "common/net/connection_race.hpp"
#include "common/wire/pulse.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr Duration first_pause{50};
constexpr Duration longest_pause{1000};

}  // namespace

class Dialer::Driver : public std::enable_shared_from_this<Driver> {
public:
    Driver(Target target, Handler& handler, asio::any_io_executor executor)
        : target_(std::move(target)), handler_(handler), executor_(std::move(executor)) {}

    void start() {
        asio::post(executor_, while_alive(weak_from_this(), [this] { dial(); }));
    }

    void flush() {
        if (flush_posted_.exchange(true)) return;
        asio::post(executor_, while_alive(weak_from_this(), [this] {
                       flush_posted_ = false;
                       send();
                   }));
    }

    void send() {
        if (!channel_) return;
        plan_tick();
        if (channel_->is_blocked()) return;
        std::string bytes = handler_.outgoing();
        if (bytes.empty()) return;
        const Packet packets = std::make_shared<const std::string>(std::move(bytes));
        after_writing(channel_->write({&packets, 1}));
    }

private:
    void dial() {
        if (const auto* local = std::get_if<LocalServer>(&target_)) {
            auto socket = (*local)();
            return socket ? start(Socket(executor_, {AF_UNIX, 0}, socket->release()))
                          : lose(socket.error());
        }
        const auto& server = std::get<Address>(target_).server;
        resolver_.async_resolve(
            server.host, std::to_string(server.port), tcp::resolver::numeric_service,
            while_alive(weak_from_this(),
                        [this](ErrorCode error, const tcp::resolver::results_type& found) {
                            if (error) return lose({error.message(), ErrorKind::unavailable});
                            connect(found);
                        }));
    }

    void connect(const tcp::resolver::results_type& found) {
        std::vector<tcp::endpoint> endpoints(found.begin(), found.end());
        // Each redial starts with the next address, in case one accepts and then says nothing.
        std::ranges::rotate(
            endpoints, endpoints.begin() + static_cast<std::ptrdiff_t>(losses_ % endpoints.size()));
        connect_to_any(executor_, std::move(endpoints),
                       while_alive(weak_from_this(), [this](Result<tcp::socket> socket) {
                           return socket ? start(Socket(*std::move(socket))) : lose(socket.error());
                       }));
    }

    void start(Socket socket) {
        channel_ = std::make_unique<Channel>(std::move(socket));
        if (const auto* address = std::get_if<Address>(&target_);
            address != nullptr && address->is_invite()) {
            std::ignore = channel_->encrypt(Tls::dial(address->fingerprint));
        }
        handler_.connected();
        receive();
    }

    /// A handler for a wait on the present connection, which does nothing once that is lost.
    auto while_connected(void (Driver::*action)()) {
        return while_alive(weak_from_this(), [this, action, losses = losses_](ErrorCode) {
            if (losses == losses_) (this->*action)();
        });
    }

    void plan_tick() {
        if (is_tick_planned_ || !std::holds_alternative<Address>(target_) ||
            !handler_.needs_ticks())
            return;
        is_tick_planned_ = true;
        timer_.expires_after(Pulse::tick_time);
        timer_.async_wait(while_connected(&Driver::tick));
    }

    void tick() {
        is_tick_planned_ = false;
        if (const auto alive = handler_.tick(); !alive) return lose(alive.error());
        send();
    }

    void receive() {
        const auto received =
            channel_->read().and_then([&](auto bytes) { return handler_.received(bytes); });
        if (!received) return lose(received.error());
        channel_->when_readable(while_connected(&Driver::receive));
        send();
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
        is_tick_planned_ = false;
        const bool can_dial = !(channel_ && channel_->has_wrong_fingerprint());
        channel_.reset();
        if (!handler_.lost(cause, can_dial) || !can_dial) return;

        const auto now = std::chrono::steady_clock::now();
        const bool was_steady = now - std::exchange(last_loss_, now) > 2 * longest_pause;
        pause_ = was_steady ? first_pause : std::min(2 * pause_, longest_pause);
        timer_.expires_after(pause_);
        timer_.async_wait(while_alive(weak_from_this(), [this](ErrorCode) { dial(); }));
    }

    Target target_;
    Handler& handler_;
    asio::any_io_executor executor_;
    tcp::resolver resolver_{executor_};
    asio::steady_timer timer_{executor_};
    bool is_tick_planned_ = false;
    std::unique_ptr<Channel> channel_;
    std::uint64_t losses_ = 0;
    std::chrono::steady_clock::time_point last_loss_;
    Duration pause_ = first_pause;
    std::atomic<bool> flush_posted_ = false;
};

struct Dialer::OwnThread {
    asio::io_context io{1};
    asio::executor_work_guard<asio::io_context::executor_type> running{io.get_executor()};
    std::thread thread{[this] { io.run(); }};
};

Dialer::Dialer(Target target, Handler& handler, const Strand* strand)
    : thread_(strand == nullptr ? std::make_unique<OwnThread>() : nullptr),
      driver_(std::make_shared<Driver>(std::move(target), handler,
                                       strand != nullptr
                                           ? strand->executor
                                           : asio::any_io_executor(thread_->io.get_executor()))) {
    driver_->start();
}

Dialer::~Dialer() {
    if (thread_) {
        thread_->io.stop();
        thread_->thread.join();
    }
    driver_->send();
}

void Dialer::flush() {
    driver_->flush();
}

}  // namespace hanji
