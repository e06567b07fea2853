#include "client/replay/playback_clock.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;

namespace {

/// Three edits, a second and then an hour apart.
struct Recording {
    Recording() {
        auto& ann = room.join("ann");
        room.run(ann, "new 3 1\nput 1 1 a");
        room.now += std::chrono::seconds(1);
        room.run(ann, "put 2 1 b");
        room.now += std::chrono::hours(1);
        room.run(ann, "put 3 1 c");
    }

    static std::string shown_at(PlaybackClock& clock, int ms) {
        must(clock.advance(time_from_ms(ms)));
        return rows_of(clock.playback().canvas());
    }

    ManualRoom room;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(replay_suite, Recording)

BOOST_AUTO_TEST_CASE(playback_keeps_the_recordings_pace_times_its_speed) {
    PlaybackClock clock(room.store, 4);
    must(clock.play({}));
    BOOST_TEST(to_ms(clock.deadline().value_or(Time{})) == 250);
    BOOST_TEST(shown_at(clock, 249) == "a  ");
    BOOST_TEST(shown_at(clock, 250) == "ab ");
    BOOST_TEST(shown_at(clock, 750) == "abc");
    BOOST_TEST(!clock.is_playing());
}

BOOST_AUTO_TEST_CASE(idle_gaps_can_be_kept) {
    PlaybackClock clock(room.store, 1);
    clock.set_skips_gaps(false);
    must(clock.play({}));
    BOOST_TEST(shown_at(clock, 3'600'999) == "ab ");
    BOOST_TEST(shown_at(clock, 3'601'000) == "abc");
}

BOOST_AUTO_TEST_SUITE_END()
