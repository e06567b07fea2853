#pragma once

#include <optional>

#include "common/log/archive.hpp"

namespace hanji::server {

/// A `restore` or `revert` on its way. These read the stored log, which another thread does while
/// the room goes on; only the client that asked waits.
class RestorePlan {
public:
    static bool is_needed_for(Verb verb) { return verb == Verb::restore || verb == Verb::revert; }

    /// `present` is the room after entry `seq`.
    static Result<RestorePlan> make(Command command, const Moment& present, Seq seq);

    /// The log must be durable up to here before read().
    Seq needs() const { return needs_; }
    /// Reads the log to work out the wanted canvas. It is slow, so call it on another thread.
    Result<> read(Archive& archive);

    /// With its mark replaced by a SEQ, since marks can move.
    const Command& command() const { return command_; }
    /// The step, on the canvas as it has become.
    Result<Edit> edit(const Canvas& now) const;

private:
    Command command_;
    Seq target_ = 0;
    Seq needs_ = 0;
    Canvas planned_on_;
    Canvas wanted_;
    /// For a revert: these take moved cells back, and `wanted_` is the canvas after them.
    std::vector<Stage> stages_;
};

}  // namespace hanji::server
