#pragma once

#include <stop_token>

#include "common/log/archive.hpp"

namespace hanji {

/// Ends a long reading of the log at its next page, once nobody waits for the result.
class StoppableArchive final : public ForwardingArchive {
public:
    StoppableArchive(Archive& inner, std::stop_token stop)
        : ForwardingArchive(inner), stop_(std::move(stop)) {}

    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        if (stop_.stop_requested()) return fail(ErrorKind::unavailable, "the reading was stopped");
        return ForwardingArchive::batches(after, touching);
    }

private:
    std::stop_token stop_;
};

}  // namespace hanji
