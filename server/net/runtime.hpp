#pragma once

#include <atomic>

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/defer.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/net/metrics.hpp"
#include "server/net/settings.hpp"

namespace hanji::server {

namespace asio = boost::asio;
using Strand = asio::strand<asio::io_context::executor_type>;
using ErrorCode = boost::system::error_code;

/// What all parts of one server share.
struct Runtime {
    explicit Runtime(Settings chosen)
        : settings(std::move(chosen)),
          network(static_cast<int>(network_threads())),
          writers(settings.threads),
          readers(settings.threads) {}

    /// The configured number plus half, because commit() may block that half on the disk.
    unsigned network_threads() const { return settings.threads + settings.threads / 2; }

    /// The strand's handlers run on the thread that posts them, which is cheaper
    /// than waking another.
    Strand make_strand() {
        return Strand(
            asio::require(network.get_executor(), asio::execution::relationship.continuation));
    }

    /// Runs `task` on `pool`, and then `done` with its result on `strand`.
    template <class Pool, class Task, class Done>
    void offload(Pool& pool, const Strand& strand, Task task, Done done) {
        asio::defer(pool, [strand, task = std::move(task), done = std::move(done),
                           busy = asio::make_work_guard(network)]() mutable {
            asio::dispatch(strand, [done = std::move(done), result = task()]() mutable {
                done(std::move(result));
            });
        });
    }

    /// Like offload() to `writers`, but uses the calling network thread while one can be spared. An
    /// edit is then stored and broadcast without the delay of waking another thread.
    template <class Task, class Done>
    void commit(const Strand& strand, Task task, Done done) {
        if (lent_++ >= settings.threads / 2) {
            --lent_;
            return offload(writers, strand, std::move(task), std::move(done));
        }
        const auto lent = [this](Task& borrowed) {
            auto result = borrowed();
            --lent_;
            return result;
        };
        offload(network, strand, std::bind_front(lent, std::move(task)), std::move(done));
    }

    template <class... Args>
    void log(Severity severity, fmt::format_string<Args...> format, Args&&... args) const {
        settings.log(severity, fmt::format(format, std::forward<Args>(args)...));
    }

    Settings settings;
    Metrics metrics;
    asio::io_context network;
    /// Commits have threads of their own, so that no amount of reading history delays an edit.
    asio::thread_pool writers;
    asio::thread_pool readers;

private:
    std::atomic<unsigned> lent_ = 0;
};

}  // namespace hanji::server
