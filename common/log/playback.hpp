#pragma once

#include "common/log/log_reader.hpp"

namespace hanji {

/// A place in a recording that can move either way. A step that fails leaves it where it was.
class Playback {
public:
    explicit Playback(Archive& archive) : archive_(&archive), reader_(archive, 0) {}

    Seq seq() const { return entry_ ? entry_->seq : 0; }
    const Canvas& canvas() const { return moment_.canvas(); }
    const Artwork& artwork() const { return moment_.artwork; }
    const Notes& notes() const { return moment_.notes; }
    /// The frame that was drawn on last, as far as it has been played, or else the first.
    FrameId frame() const;
    /// The entry that has led to this canvas, or null at the start.
    const Entry* entry() const { return entry_ ? &*entry_ : nullptr; }

    /// The entry that step() would apply, or null at the end.
    Result<const Entry*> peek();
    /// Returns false at the end.
    Result<bool> step();
    /// Steps to a `target` that is a little way ahead, and stops at any error on the way. Goes to
    /// any other by way of a checkpoint, and stays where it was if that fails.
    Result<> seek(Seq target);

private:
    Archive* archive_;
    LogReader reader_;
    Moment moment_;
    std::optional<FrameId> frame_;
    std::optional<Entry> entry_;
    std::optional<Entry> next_;
};

}  // namespace hanji
