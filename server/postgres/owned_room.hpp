#pragma once

#include <atomic>

#include "server/postgres/lease.hpp"
#include "server/postgres/room_log.hpp"

namespace hanji::server::postgres {

/// A room that this node has acquired. It reads the log only as far as it has written it, so it
/// stays consistent while another node takes the room.
class OwnedRoom : public Store {
public:
    /// Raises the room's epoch, after which no commit of an earlier owner can land. Fails as
    /// `locked` if another live node has the room. `released` is called once this has let go of it.
    static Result<std::unique_ptr<Store>> acquire(Pool& pool, Lease& lease, RoomInfo info,
                                                  std::function<void()> released);
    OwnedRoom(Pool& pool, Lease& lease, RoomInfo info, std::function<void()> released);
    ~OwnedRoom() override;

    RoomInfo info() override { return log_.info(); }
    Result<Seq> last_seq() override { return last_seq_.load(); }
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        return log_.batches_up_to(last_seq_, after, touching);
    }
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override {
        return log_.checkpoint_at(std::min(seq, last_seq_.load()));
    }
    std::optional<PackedStats> stats_at(Seq seq) override { return log_.stats_at(seq); }

    Result<StoredState> state() override;
    std::size_t stored_bytes() override { return log_bytes_ + state_bytes_; }
    Result<> append(const Commit& commit) override;
    Result<> check_in_place() override { return lease_.check_owns(id_, node_, acquired_); }

private:
    Result<> take();
    void count_state(const std::string& key, std::size_t bytes);

    Pool& pool_;
    Lease& lease_;
    std::function<void()> released_;
    RoomLog log_;
    std::uint64_t id_;

    /// What every commit checks. The epoch is 0 until the room is taken.
    std::uint64_t node_ = 0;
    std::uint64_t epoch_ = 0;
    std::atomic<Seq> last_seq_ = 0;
    Lease::Clock::time_point acquired_;

    std::size_t log_bytes_ = 0;
    std::size_t state_bytes_ = 0;
    std::map<std::string, std::size_t> bytes_of_key_;
};

}  // namespace hanji::server::postgres
