#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/audience/feed.hpp"
#include "server/peer/outcomes.hpp"

namespace hanji::server {

/// Works out what one connection gets next. It holds a position in the log rather than a queue, so
/// a slow reader costs no more than a fast one.
class Outbox {
public:
    /// Follows the canvas from `position`, or from a snapshot. `settled` is the newest command
    /// whose outcome the client knows.
    void follow(std::optional<Position> position, std::uint64_t settled, bool knows_planes);

    /// Sends `packet` before anything else.
    void greet(Packet packet) { welcome_ = std::move(packet); }
    /// Sends `packet` once the connection has been sent the log up to `after`.
    void post(Packet packet, Seq after);
    std::size_t posted() const { return posted_.size(); }

    /// Lets go of a snapshot whose reader has taken none of it while the whole feed went by. It
    /// would keep old tiles in memory.
    void drop_stalled_snapshot(const Feed& feed) {
        if (snapshot_ && !feed.reaches_back_to(snapshot_->head_at_last_part)) snapshot_.reset();
    }
    /// Lets go of the batches that the feed no longer has. It can read them from the store again.
    void drop_stalled_batches(const Feed& feed);

    /// Whether it has been handed the log up to there, or wants none.
    bool has_reached(Seq seq) const;
    /// A large batch leaves in slices, and nothing else may come between them.
    bool is_within_batch() const { return large_ != nullptr; }
    /// Appends all the remaining slices, and returns false if it no longer has them.
    bool finish_batch(std::vector<Packet>& packets);

    /// The entry after which it needs a page of the stored log, once for each page.
    std::optional<Seq> take_page_request();
    /// Without batches, it goes on with a snapshot. Returns false if it cannot go on at all.
    bool give_page(std::vector<Feed::Batch> page);

    /// Appends about `byte_budget` bytes at most, and returns whether there is more. `outcomes` is
    /// null if it has sent no commands.
    bool drain(const Feed& feed, const Outcomes* outcomes, std::size_t byte_budget,
               std::vector<Packet>& packets);

private:
    struct Posted {
        Packet packet;
        Seq after = 0;
    };
    struct Snapshot {
        Moment moment;
        Position position;
        /// The plane that is being sent, once the flattened picture has been.
        std::optional<PlaneId> plane;
        int next_tile = 0;
        Seq head_at_last_part = 0;
    };

    /// The batch that ends at `position_`, of which only a part has been sent.
    struct LargeBatch {
        /// Null once it has let go.
        Packet packet;
        std::size_t sent = 0;
    };

    enum class Paging : std::uint8_t { none, wanted, reading };

    /// Returns false if it takes a snapshot to go on from `position`.
    bool send_batches(const Feed& feed, Position& position, std::size_t byte_budget,
                      std::vector<Packet>& packets);

    Packet next_slice(std::size_t byte_budget);
    Packet next_snapshot_part(const Feed& feed, std::size_t byte_budget);
    Packet next_outcome(const Outcomes& outcomes);

    Packet welcome_;
    bool following_ = false;
    bool knows_planes_ = false;
    std::optional<Position> position_;
    std::unique_ptr<Snapshot> snapshot_;
    /// The size of its last snapshot, and what the feed had appended by `position_`.
    std::uint64_t snapshot_bytes_ = 0;
    std::uint64_t feed_offset_ = 0;
    Paging paging_ = Paging::none;
    std::vector<Feed::Batch> page_;
    std::unique_ptr<LargeBatch> large_;
    std::uint64_t told_ = 0;
    std::vector<Posted> posted_;
};

}  // namespace hanji::server
