#pragma once

#include <mutex>

#include "server/store/store.hpp"

namespace hanji::server {

/// A room that lasts as long as the process.
class MemoryStore : public Store {
public:
    explicit MemoryStore(std::uint64_t room_id) : room_id_(room_id) {}

    RoomInfo info() override { return {room_id_}; }
    Result<Seq> last_seq() override;
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override;
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override;
    std::optional<PackedStats> stats_at(Seq seq) override;

    Result<StoredState> state() override { return state_; }
    std::size_t stored_bytes() override { return stored_bytes_; }
    Result<> append(const Commit& commit) override;

private:
    struct Row {
        SealedBatch batch;
        Footprint footprint;
    };

    std::uint64_t room_id_;
    StoredState state_;
    std::size_t stored_bytes_ = 0;
    std::mutex mutex_;
    /// By last SEQ.
    std::map<Seq, Row> rows_;
    std::map<Seq, Checkpoint> checkpoints_;
    bool is_newest_provisional_ = false;
};

}  // namespace hanji::server
