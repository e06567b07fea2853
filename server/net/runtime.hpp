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

#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "server/net/metrics.hpp"
#include "server/net/settings.hpp"
#include "server/store/shared_catalog.hpp"

namespace hanji::server {

namespace asio = boost::asio;
using Strand = asio::strand<asio::io_context::executor_type>;
using ErrorCode = boost::system::error_code;

/// What all parts of one server share.
struct Runtime {
    explicit Runtime(Settings chosen)
        : settings(std::move(chosen)),
          service(std::dynamic_pointer_cast<SharedCatalog>(settings.catalog)),
          network(static_cast<int>(network_threads())),
          writers(service ? settings.store_threads - settings.store_threads / 4 * 2
                          : settings.threads),
          readers(service ? settings.store_threads / 4 : settings.threads),
          admissions(settings.privacy ? 1 : 0),
          loaders_(service ? settings.store_threads / 4 : 0) {
        settings.room.audience.is_node = service != nullptr;
        settings.room.sequencer.stores_every_outcome = service != nullptr;
    }

    /// How many network threads commit() may block on a disk. None waits for a database.
    unsigned lendable_threads() const { return service ? 0 : settings.threads / 2; }
    unsigned network_threads() const { return settings.threads + lendable_threads(); }

    /// For opening rooms and keeping up with them. On a node, no reading of history delays that.
    asio::thread_pool& loaders() { return service ? loaders_ : readers; }

    /// A steady time, on which the nodes of a service agree.
    Time now() const { return steady_time() + settings.clock_ahead; }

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
        if (lent_++ >= lendable_threads()) {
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
    /// The catalog, if the server is a node of a service. Otherwise null.
    std::shared_ptr<SharedCatalog> service;
    /// What another node must show this one.
    std::string node_secret = service ? new_secret() : "";
    Metrics metrics;
    asio::io_context network;
    /// Commits have threads of their own, so that no amount of reading history delays an edit.
    asio::thread_pool writers;
    asio::thread_pool readers;
    /// Invites are checked one at a time, and a crowd of them must not delay an edit either.
    asio::thread_pool admissions;

private:
    asio::thread_pool loaders_;
    std::atomic<unsigned> lent_ = 0;
};

}  // namespace hanji::server
