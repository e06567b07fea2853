#pragma once

#include <deque>
#include <vector>

#include "common/log/sealed.hpp"
#include "common/wire/packets.hpp"

namespace hanji::server {

/// The room as far as it is durable: its canvas, and its last few batches, each encoded once for
/// everyone. Nothing else about the canvas ever leaves the server.
class Feed {
public:
    struct Batch {
        Position before;
        Position after;
        Packet packet;

        static Batch of(SealedBatch sealed) {
            return {sealed.before, sealed.after, packet_of(std::move(sealed))};
        }
    };

    Feed(Position head, Moment moment, std::size_t max_bytes)
        : tail_(head), moment_(std::move(moment)), max_bytes_(max_bytes) {}

    Position head() const { return batches_.empty() ? tail_ : batches_.back().after; }
    const Moment& moment() const { return moment_; }

    /// Of all the packets that it has ever been given.
    std::uint64_t bytes_appended() const { return bytes_appended_; }

    /// `moment` is the one after the batch.
    void append(Position after, Packet batch, Moment moment);
    /// The newest batch is kept whatever its size, but only until the second call after it came.
    void tick();
    bool is_overfull() const { return bytes_ > max_bytes_; }
    void drop_oldest();

    bool reaches_back_to(Seq seq) const { return tail_.seq <= seq; }
    /// Appends the batches after `position` to `packets`, up to about `byte_budget`, and advances
    /// it. Returns false if the feed does not pass through `position`, or no longer does.
    bool read(Position& position, std::size_t byte_budget, std::vector<Packet>& packets) const;

private:
    Position tail_;
    std::deque<Batch> batches_;
    Moment moment_;
    std::size_t bytes_ = 0;
    std::uint64_t bytes_appended_ = 0;
    std::size_t max_bytes_;
    bool has_ticked_ = false;
};

}  // namespace hanji::server
