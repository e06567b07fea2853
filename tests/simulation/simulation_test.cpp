#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"
#include "tests/simulation/lone_server.hpp"
#include "tests/simulation/world.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;

BOOST_AUTO_TEST_SUITE(simulation_suite)

// HANJI_SEEDS and HANJI_FIRST_SEED choose other seeds, or the one that has failed.
BOOST_AUTO_TEST_CASE(every_promise_holds_under_faults) {
    const auto first =
        to_number<std::uint64_t>(environment_variable("HANJI_FIRST_SEED")).value_or(1);
    const auto count = to_number<std::uint64_t>(environment_variable("HANJI_SEEDS")).value_or(1000);
    Seq entries = 0;
    std::size_t restores = 0;
    std::size_t reverts = 0;
    World::Tally tally;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        try {
            World world(seed, [](Environment& all) { return std::make_unique<LoneServer>(all); });
            world.misbehave(300);
            world.heal_and_check();
            entries += world.entries();
            restores += world.count_of(Verb::restore);
            reverts += world.count_of(Verb::revert);
            tally.silent_links += world.tally().silent_links;
            tally.passing_failures += world.tally().passing_failures;
            tally.replaced_stores += world.tally().replaced_stores;
            tally.lost_edits += world.tally().lost_edits;
            tally.resumed_sessions += world.tally().resumed_sessions;
            tally.reversed_moves += world.tally().reversed_moves;
            tally.passed_steps += world.tally().passed_steps;
        } catch (const std::exception& error) {
            BOOST_FAIL("seed " << seed << " breaks this: " << error.what());
        }
    }
    BOOST_TEST(entries > count);
    BOOST_TEST(std::min({restores, reverts, tally.silent_links, tally.passing_failures,
                         tally.replaced_stores, tally.lost_edits, tally.resumed_sessions}) >=
               count / 5);
    BOOST_TEST(std::min(tally.reversed_moves, tally.passed_steps) >= count / 100);
    BOOST_TEST_MESSAGE(
        fmt::format("{} silent links, {} passing failures, {} replaced stores that lost {} edits, "
                    "{} resumed sessions",
                    tally.silent_links, tally.passing_failures, tally.replaced_stores,
                    tally.lost_edits, tally.resumed_sessions));
    BOOST_TEST_MESSAGE(fmt::format(
        "{} seeds, {} entries, {} restores, {} reverts, {} reversed moves, {} passed steps", count,
        entries, restores, reverts, tally.reversed_moves, tally.passed_steps));
}

BOOST_AUTO_TEST_SUITE_END()
