#pragma once

#include <chrono>

#include "common/log/archive.hpp"

namespace hanji {

/// An archive that shows on stderr how far it has been read, once that has taken a moment, and only
/// if stderr is a terminal.
class ProgressArchive : public ForwardingArchive {
public:
    explicit ProgressArchive(Archive& inner);
    ~ProgressArchive() override { clear(); }

    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override;

    /// Call it before writing to the terminal.
    void clear();
    void silence() { next_report_ = Clock::time_point::max(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point next_report_;
    bool showing_ = false;
};

}  // namespace hanji
