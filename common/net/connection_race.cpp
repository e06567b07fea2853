#include "common/net/connection_race.hpp"

#include <deque>

#include <boost/asio/steady_timer.hpp>

#include "common/base/while_alive.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Done = std::function<void(Result<tcp::socket>)>;

constexpr std::chrono::milliseconds head_start{250};
constexpr std::chrono::seconds dial_time{10};

class Race : public std::enable_shared_from_this<Race> {
public:
    Race(const asio::any_io_executor& executor, std::vector<tcp::endpoint> endpoints, Done done)
        : endpoints_(std::move(endpoints)), done_(std::move(done)), timer_(executor) {}

    void try_next() {
        const std::size_t index = sockets_.size();
        sockets_.emplace_back(timer_.get_executor())
            .async_connect(endpoints_.at(index),
                           [self = shared_from_this(), index](ErrorCode error) {
                               if (self->done_) self->attempt_ended(index, error);
                           });
        timer_.expires_after(has_untried() ? head_start : dial_time);
        timer_.async_wait([self = shared_from_this(), index](ErrorCode) {
            if (!self->done_ || self->sockets_.size() != index + 1) return;
            if (self->has_untried()) return self->try_next();
            self->finish(fail(ErrorKind::unavailable, "no answer"));
        });
    }

    Done end() {
        timer_.cancel();
        sockets_.clear();
        return std::exchange(done_, nullptr);
    }

private:
    bool has_untried() const { return sockets_.size() < endpoints_.size(); }

    void attempt_ended(std::size_t index, ErrorCode error) {
        // With nothing listening on loopback, the kernel may pick the server's port as our own, and
        // the socket then connects to itself.
        if (!error && sockets_[index].local_endpoint(error) == endpoints_[index])
            error = asio::error::connection_refused;
        if (!error) return finish(std::move(sockets_[index]));
        if (++failures_ == endpoints_.size())
            return finish(fail(ErrorKind::unavailable, "{}", error.message()));
        if (has_untried()) try_next();
    }

    void finish(Result<tcp::socket> result) { end()(std::move(result)); }

    std::vector<tcp::endpoint> endpoints_;
    /// Null once the race is over.
    Done done_;
    asio::steady_timer timer_;
    std::deque<tcp::socket> sockets_;
    std::size_t failures_ = 0;
};

}  // namespace

std::function<void()> connect_to_any(const asio::any_io_executor& executor,
                                     std::vector<tcp::endpoint> endpoints, Done done) {
    const auto race = std::make_shared<Race>(executor, std::move(endpoints), std::move(done));
    race->try_next();
    return while_alive(std::weak_ptr(race), [&race = *race] { race.end(); });
}

}  // namespace hanji
