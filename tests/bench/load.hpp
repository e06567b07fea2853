#pragma once

#include "tests/bench/boards.hpp"

namespace hanji::bench {

/// Edits that are due at even intervals.
struct Pace {
    Clock::time_point start;
    double per_second = 0;
    std::size_t edits = 0;

    Clock::time_point due(std::size_t edit) const {
        return start + std::chrono::ceil<Clock::duration>(
                           std::chrono::duration<double>(static_cast<double>(edit) / per_second));
    }
};

/// One writer and many watchers of a board, all on the calling thread. It treats every board alike.
class Load {
public:
    /// A watcher has had the edits from <= N < to.
    using Seen = std::function<void(std::size_t from, std::size_t to)>;

    /// Returns when all are connected and ready.
    Load(std::unique_ptr<Board> board, std::size_t watchers);
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load();

    /// Writes as fast as the board acknowledges, for `length_ms`, and waits until every watcher has
    /// seen every edit. Returns the edits a second.
    double edits_per_second(double length_ms);
    /// Waits until every watcher has seen that many edits of a writer elsewhere. Returns when that
    /// was.
    Clock::time_point await(std::size_t edits, const Seen& seen = {});

    /// Writes an edit each millisecond. Returns, for each edit and watcher, the milliseconds from
    /// when the edit was due until the watcher had it.
    std::vector<double> delays(std::size_t edits);

    /// Writes each edit when it is due, and waits until every watcher has seen them all.
    void write_at(const Pace& pace, const Seen& seen = {});
    /// Waits for the edits of a writer elsewhere. Returns, for each N, how many deliveries came
    /// from N to N + 1 of the pace's intervals after their edit was due.
    std::vector<std::int64_t> watch(const Pace& pace);

    std::size_t edits_sent() const { return board_->sent(); }
    std::size_t bytes_of_first_watcher() const { return first_watcher_bytes_; }

private:
    struct Sockets;

    void write(std::string bytes, std::size_t connection = 0);
    /// Takes what has come, waiting until `limit` at most if nothing has.
    void poll(Clock::time_point limit, const Seen& seen = {});
    void finish(const Seen& seen = {});

    std::unique_ptr<Board> board_;
    std::unique_ptr<Sockets> sockets_;
    std::vector<std::optional<std::size_t>> counts_;
    std::size_t ready_ = 0;
    std::size_t delivered_ = 0;
    std::size_t first_watcher_bytes_ = 0;
    Clock::time_point last_input_ = Clock::now();
};

}  // namespace hanji::bench
