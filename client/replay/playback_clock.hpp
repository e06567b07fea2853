#pragma once

#include "common/log/playback.hpp"

namespace hanji {

/// Plays a recording against a clock.
class PlaybackClock {
public:
    static constexpr double slowest = 0.001;
    static constexpr double fastest = 1'000'000;
    /// When pauses are skipped, longer ones are shortened to this.
    static constexpr Duration longest_gap{2000};

    PlaybackClock(Archive& archive, double speed)
        : archive_(archive), playback_(archive), speed_(speed) {}

    const Playback& playback() const { return playback_; }
    /// The newest entry that it knows of.
    Seq last() const { return std::max(last_, playback_.seq()); }
    /// Finds out whether the recording has grown.
    Result<> refresh();

    /// When the present entry was made, or the first if there is none yet.
    Result<Time> time();

    bool is_playing() const { return playing_; }
    /// At the end, it starts again from the beginning.
    Result<> play(Time now);
    void pause() { playing_ = false; }
    double speed() const { return speed_; }
    void set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }
    bool skips_gaps() const { return skips_gaps_; }
    void set_skips_gaps(bool skips) { skips_gaps_ = skips; }

    /// Goes to the nearest entry that there is.
    Result<> seek(std::int64_t seq);

    /// Applies the entries whose time has come. It pauses at the end, or on an error.
    Result<> advance(Time now);
    /// When the next entry's time will come.
    std::optional<Time> deadline() const;

private:
    Archive& archive_;
    Playback playback_;
    Seq last_ = 0;
    double speed_;
    bool playing_ = false;
    bool skips_gaps_ = true;
    Time advanced_at_;
    /// In the recording's time: how long since the present entry, and how long until the next.
    double passed_ms_ = 0;
    double left_ms_ = 0;
};

}  // namespace hanji
