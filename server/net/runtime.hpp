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

    /// Half as many again as the settings ask for, since that many may be lent to commits.
    unsigned network_threads() const { return settings.threads + settings.threads / 2; }

    /// Its handlers stay on the thread that posts them, where waking another would cost more.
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

    /// As offload() to the writers. But while there is a network thread to lend, the calling one
    /// carries the edit to the disk and on to the watchers, and nobody has to be woken on the way.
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
