#pragma once

#include <optional>

#include "server/history/revert.hpp"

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
    /// The step, on the picture as it has become.
    Result<ArtworkChange> change(const Artwork& now) const;

private:
    Result<ArtworkChange> restore_area(const Artwork& now) const;
    Result<ArtworkChange> revert(const Artwork& now) const;

    Command command_;
    Seq target_ = 0;
    Seq needs_ = 0;
    Artwork planned_on_;
    /// For a restore.
    Artwork past_;
    Reverted reverted_;
};

}  // namespace hanji::server
