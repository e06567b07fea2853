#pragma once

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace hanji::server {

/// Starts another thread whenever a task finds all of them busy, so that up to its limit no task
/// waits for another. It finishes its tasks when it is destroyed.
class ThreadPool {
public:
    /// A thread of low priority gets the cores mostly when no other wants them.
    enum class Priority : std::uint8_t { usual, low };

    explicit ThreadPool(std::size_t most_threads, Priority priority = Priority::usual)
        : most_threads_(most_threads), priority_(priority) {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Runs `task`, and then `hand_over` with its result, which must take no time.
    template <class Task, class HandOver>
    void run(Task task, HandOver hand_over) {
        add_task();
        boost::asio::post(
            tasks_, [this, task = std::move(task), hand_over = std::move(hand_over)]() mutable {
                // What the task holds is freed here, and not on whichever thread gets its result.
                auto result = Task(std::move(task))();
                --unfinished_;
                hand_over(std::move(result));
            });
    }

private:
    void add_task();

    std::size_t most_threads_;
    Priority priority_;
    boost::asio::io_context tasks_;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> running_{
        tasks_.get_executor()};
    std::atomic<std::size_t> unfinished_ = 0;
    std::mutex mutex_;
    std::vector<std::thread> threads_;
};

}  // namespace hanji::server
