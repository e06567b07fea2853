#include "common/log/playback.hpp"

namespace hanji {

FrameId Playback::frame() const {
    const Structure& structure = moment_.artwork.structure();
    return frame_ && structure.frame(*frame_) != nullptr ? *frame_ : structure.frames.front().id;
}

Result<const Entry*> Playback::peek() {
    if (!next_) {
        const auto read = reader_.next();
        if (!read) reader_ = LogReader(*archive_, seq());
        if (!read || *read == nullptr) return read;
        next_ = **read;
    }
    return &*next_;
}

Result<bool> Playback::step() {
    HANJI_ASSIGN(const Entry* next, peek());
    if (next == nullptr) return false;
    moment_.apply(*next);
    if (const auto drawn_on = next->only_frame()) frame_ = drawn_on;
    entry_ = std::exchange(next_, std::nullopt);
    return true;
}

Result<> Playback::seek(Seq target) {
    constexpr Seq short_way = 2000;
    Playback moved(*archive_);
    const bool near = target >= seq() && target - seq() <= short_way;
    if (!near && target > 0) {
        HANJI_ASSIGN(moved.moment_, moment_at(*archive_, target - 1));
        moved.reader_ = LogReader(*archive_, target - 1);
    }
    for (Playback& playback = near ? *this : moved; playback.seq() != target;) {
        HANJI_ASSIGN(const bool stepped, playback.step());
        if (!stepped) return fail("there is no entry {}", target);
    }
    if (!near) *this = std::move(moved);
    return {};
}

}  // namespace hanji
