#include <random>

#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"
#include "server/sqlite/room_file.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(crash_suite, Programs)

// HANJI_KILLS chooses how often. Each bot's Nth command draws the Nth character, so the log shows a
// command that is lost, repeated or out of order.
BOOST_AUTO_TEST_CASE(eight_bots_lose_nothing_to_sigkill) {
    const int kills = to_number<int>(environment_variable("HANJI_KILLS")).value_or(5);
    constexpr int bot_count = 8;
    const auto glyph_of = [](Ticket ticket) {
        return to_utf8(static_cast<char32_t>(0x4E00 + ticket % 20'000));
    };
    serve();
    std::vector<Client> bots;
    for (int index = 0; index < bot_count; ++index) bots.push_back(connect(std::to_string(index)));

    std::vector<Ticket> sent(bot_count);
    std::vector<Ticket> logged(bot_count);
    Seq checked = 0;
    const auto check_file = [&] {
        const auto archive = must(server::read_room_file(path("rooms/test.hanji")));
        const Seq last = must(archive->last_seq());
        must(for_each_entry(
            *archive, std::exchange(checked, last), last, [&](const Entry& entry) -> Result<> {
                if (entry.command.text == glyph_of(++logged[std::stoi(entry.author)])) return {};
                return fail("entry {} is out of turn", entry.seq);
            }));
        for (int index = 0; index < bot_count; ++index)
            BOOST_TEST_REQUIRE(logged[index] >= bots[index].view().settled);
    };

    std::minstd_rand random(1);
    int with_edits_in_flight = 0;
    for (int kill = 0; kill < kills; ++kill) {
        for (Client& each : bots) must(each.sync());
        for (auto left = 50 + random() % 3000; left > 0; --left) {
            const int index = static_cast<int>(random() % bot_count);
            must(bots[index].send(make_command(
                Verb::put, {{static_cast<int>(random() % 78), index}}, glyph_of(++sent[index]))));
        }
        crash_server();
        with_edits_in_flight +=
            std::ranges::any_of(bots, [](Client& each) { return each.view().pending > 0; }) ? 1 : 0;
        check_file();
        serve();
    }
    for (Client& each : bots) must(each.sync());
    check_file();
    BOOST_TEST(logged == sent);
    BOOST_TEST(with_edits_in_flight > 0);
    const Canvas replayed =
        must(canvas_at(bots[0].archive(), must(verify(bots[0].archive())).entries));
    for (Client& each : bots) BOOST_TEST((each.sync() && each.view().canvas() == replayed));
    BOOST_TEST_MESSAGE(kills << " kills, " << with_edits_in_flight << " with edits in flight, "
                             << checked << " entries");
}

BOOST_AUTO_TEST_SUITE_END()
