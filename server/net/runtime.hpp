#pragma once

#include <boost/asio/bind_executor.hpp>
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
          network(static_cast<int>(settings.threads)),
          writers(settings.threads),
          readers(settings.threads) {}

    /// Runs `task` on `pool`, and then `done` with its result on `strand`.
    template <class Task, class Done>
    void offload(asio::thread_pool& pool, const Strand& strand, Task task, Done done) {
        asio::post(pool, [strand, task = std::move(task), done = std::move(done),
                          busy = asio::make_work_guard(network)]() mutable {
            asio::post(strand, [done = std::move(done), result = task()]() mutable {
                done(std::move(result));
            });
        });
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
};

}  // namespace hanji::server
