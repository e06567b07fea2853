#include "server/sqlite/room_file.hpp"
#include "tests/support/counting_bots.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(crash_suite, Programs)

// HANJI_KILLS chooses how often.
BOOST_AUTO_TEST_CASE(eight_bots_lose_nothing_to_sigkill) {
    const int kills = number_from_environment("HANJI_KILLS", 5);
    serve();
    CountingBots bots;
    for (int index = 0; index < 8; ++index) bots.add(address);

    std::minstd_rand random(1);
    int with_edits_in_flight = 0;
    for (int kill = 0; kill < kills; ++kill) {
        bots.sync();
        bots.send(50 + random() % 3000);
        crash_server();
        with_edits_in_flight += bots.has_edits_in_flight() ? 1 : 0;
        bots.check_log(*must(server::read_room_file(path("rooms/test.hanji"))));
        serve();
    }
    bots.check_all_is_there(bots[0].archive());
    BOOST_TEST(with_edits_in_flight > 0);
    BOOST_TEST_MESSAGE(kills << " kills, " << with_edits_in_flight << " with edits in flight, "
                             << bots.entries_checked() << " entries");
}

BOOST_AUTO_TEST_SUITE_END()
