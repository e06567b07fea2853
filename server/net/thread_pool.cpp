#include "server/net/thread_pool.hpp"

#include "common/system/environment.hpp"

namespace hanji::server {

ThreadPool::~ThreadPool() {
    running_.reset();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::add_task() {
    const std::size_t wanted = std::min(++unfinished_, most_threads_);
    const std::scoped_lock lock(mutex_);
    if (threads_.size() >= wanted) return;
    try {
        threads_.emplace_back([this] {
            if (priority_ == Priority::low) lower_thread_priority();
            tasks_.run();
        });
    } catch (const std::system_error&) {
        // The system allows no more threads, so the task waits for one of the others.
        if (threads_.empty()) throw;
    }
}

}  // namespace hanji::server
