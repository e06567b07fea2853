#pragma once

#include <chrono>

#include "common/log/archive.hpp"

namespace hanji {

/// An archive that shows on stderr how far it has been read, once that has taken a moment, and only
/// if stderr is a terminal.
class ProgressArchive : public Archive {
public:
    explicit ProgressArchive(Archive& inner);
    ~ProgressArchive() override { clear(); }

    RoomInfo info() override { return inner_.info(); }
    Result<Seq> last_seq() override { return inner_.last_seq(); }
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override;
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override {
        return inner_.checkpoint_at(seq);
    }

    /// Call it before writing to the terminal.
    void clear();
    void silence() { next_report_ = Clock::time_point::max(); }

private:
    using Clock = std::chrono::steady_clock;

    Archive& inner_;
    Clock::time_point next_report_;
    bool showing_ = false;
};

}  // namespace hanji
