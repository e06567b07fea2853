#include "client/replay/playback_clock.hpp"

#include <cmath>

namespace hanji {

Result<> PlaybackClock::refresh() {
    HANJI_ASSIGN(last_, archive_.last_seq());
    return {};
}

Result<Time> PlaybackClock::time() {
    HANJI_ASSIGN(const Entry* entry,
                 playback_.entry() != nullptr ? playback_.entry() : playback_.peek());
    return entry != nullptr ? entry->time : Time{};
}

Result<> PlaybackClock::play(Time now) {
    HANJI_TRY(refresh());
    if (playback_.seq() == last_) HANJI_TRY(seek(0));
    playing_ = true;
    advanced_at_ = now;
    return advance(now);
}

Result<> PlaybackClock::seek(std::int64_t seq) {
    passed_ms_ = left_ms_ = 0;
    if (std::cmp_greater(seq, last_)) HANJI_TRY(refresh());
    return playback_.seek(std::min<Seq>(std::max<std::int64_t>(seq, 0), last_));
}

Result<> PlaybackClock::advance(Time now) {
    // Limit the work per call, so that input and drawing stay responsive at any speed.
    constexpr std::size_t effort_per_call = 50'000;
    if (!std::exchange(playing_, false)) return {};
    const Duration elapsed = std::max(Duration{}, now - std::exchange(advanced_at_, now));
    passed_ms_ += speed_ * static_cast<double>(elapsed.count());
    left_ms_ = 0;
    for (std::size_t effort = 0; effort < effort_per_call;) {
        HANJI_ASSIGN(const Entry* next, playback_.peek());
        if (next == nullptr) return {};
        Duration gap =
            playback_.entry() != nullptr ? next->time - playback_.entry()->time : Duration{};
        gap = std::max(gap, Duration{});
        if (skips_gaps_) gap = std::min(gap, longest_gap);
        left_ms_ = static_cast<double>(gap.count()) - passed_ms_;
        if (left_ms_ > 0) break;
        passed_ms_ = -left_ms_;
        effort += 1 + next->diff.effort();
        HANJI_TRY(playback_.step());
    }
    playing_ = true;
    return {};
}

std::optional<Time> PlaybackClock::deadline() const {
    constexpr double hour_ms = 3'600'000;
    if (!playing_) return std::nullopt;
    return advanced_at_ + Duration(std::llround(std::clamp(left_ms_ / speed_, 0.0, hour_ms)));
}

}  // namespace hanji
