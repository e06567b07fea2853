#pragma once

#include <atomic>

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/defer.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>

#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "server/net/metrics.hpp"
#include "server/net/settings.hpp"
#include "server/net/thread_pool.hpp"
#include "server/store/shared_catalog.hpp"

namespace hanji::server {

namespace asio = boost::asio;
using Strand = asio::strand<asio::io_context::executor_type>;
using ErrorCode = boost::system::error_code;

/// What all parts of one server share.
class Runtime {
    /// A function that passes its argument to `done` on the strand. The network threads keep
    /// running for as long as it exists.
    template <class Done>
    auto returning_to(const Strand& strand, Done done) {
        return [strand, done = std::move(done),
                busy = asio::make_work_guard(network)](auto result) mutable {
            asio::dispatch(strand, [done = std::move(done), result = std::move(result)]() mutable {
                done(std::move(result));
            });
        };
    }

public:
    explicit Runtime(Settings chosen);

    /// How many network threads commit() may block on a disk. None waits for a database.
    unsigned lendable_threads() const { return service ? 0 : settings.threads / 2; }
    unsigned network_threads() const { return settings.threads + lendable_threads(); }

    ThreadPool& pool_for(Job::Kind kind);
    ThreadPool& large_writers() { return service ? writers : large_writer_; }
    /// Has another thread return freed memory to the system.
    void give_back_memory();

    /// A steady time, on which the nodes of a service agree.
    Time now() const { return steady_time() + settings.clock_ahead; }

    /// The strand's handlers run on the thread that posts them, which is cheaper
    /// than waking another.
    Strand make_strand() {
        return Strand(
            asio::require(network.get_executor(), asio::execution::relationship.continuation));
    }

    /// Runs `task` on `pool`, and then `done` with its result on `strand`.
    template <class Task, class Done>
    void offload(ThreadPool& pool, const Strand& strand, Task task, Done done) {
        pool.run(std::move(task), returning_to(strand, std::move(done)));
    }

    /// Like offload() to `writers`, but a small commit uses the calling network thread while one
    /// can be spared. An edit is then stored and broadcast without the delay of waking another
    /// thread.
    template <class Task, class Done>
    void commit(const Strand& strand, bool is_large, Task task, Done done) {
        if (is_large) return offload(large_writers(), strand, std::move(task), std::move(done));
        if (lent_++ >= lendable_threads()) {
            --lent_;
            return offload(writers, strand, std::move(task), std::move(done));
        }
        asio::defer(network, [this, task = std::move(task),
                              hand_over = returning_to(strand, std::move(done))]() mutable {
            auto result = task();
            --lent_;
            hand_over(std::move(result));
        });
    }

    template <class... Args>
    void log(Severity severity, fmt::format_string<Args...> format, Args&&... args) const {
        settings.log(severity, fmt::format(format, std::forward<Args>(args)...));
    }

    Settings settings;
    /// The catalog, if the server is a node of a service. Otherwise null.
    std::shared_ptr<SharedCatalog> service;
    /// What another node must show this one.
    std::string node_secret = service ? new_secret() : "";
    Metrics metrics;
    MemoryBudget memory;
    asio::io_context network;
    // On a node, each thread of these three may hold a connection to the database.
    /// Commits have threads of their own, so that no amount of reading history delays an edit.
    ThreadPool writers;
    ThreadPool readers;
    /// For opening rooms and keeping up with them, which no reading of history delays either.
    ThreadPool loaders;
    /// For checking invites.
    ThreadPool admissions;

private:
    std::atomic<unsigned> lent_ = 0;
    std::atomic<bool> is_giving_back_ = false;
    ThreadPool workers_;
    ThreadPool background_;
    /// One thread, since a small commit has to wait for all that the disk has been given.
    ThreadPool large_writer_{1};
};

}  // namespace hanji::server
