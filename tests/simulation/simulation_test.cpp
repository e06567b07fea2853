#include "tests/simulation/cluster.hpp"
#include "tests/simulation/lone_server.hpp"
#include "tests/simulation/world.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;

namespace {

/// HANJI_SEEDS and HANJI_FIRST_SEED choose other seeds, or the one that has failed.
struct Seeds {
    std::uint64_t first = first_seed();
    std::uint64_t count = seed_count(1000);
};

/// Returns the entries that it has made in spite of the faults, or the promise that it has broken.
Result<Seq> run_cluster(std::uint64_t seed, bool checks_epoch, Cluster::Tally& tally) try {
    World world(seed, [&](Environment& environment) {
        return std::make_unique<Cluster>(environment, checks_epoch, tally);
    });
    world.misbehave(600, /*server_faults=*/2);
    const Seq entries = world.entries();
    world.heal_and_check();
    return entries;
} catch (const std::exception& error) {
    return fail("seed {} breaks this: {}", seed, error.what());
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(simulation_suite, Seeds)

BOOST_AUTO_TEST_CASE(every_promise_holds_under_faults) {
    Seq entries = 0;
    std::size_t restores = 0;
    std::size_t reverts = 0;
    World::Tally tally;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        try {
            World world(seed, [](Environment& environment) {
                return std::make_unique<LoneServer>(environment);
            });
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

BOOST_AUTO_TEST_CASE(every_promise_holds_on_several_nodes) {
    Seq entries = 0;
    Cluster::Tally tally;
    for (std::uint64_t seed = first; seed < first + count; ++seed)
        entries += must(run_cluster(seed, /*checks_epoch=*/true, tally));
    BOOST_TEST(entries > 10 * count);
    BOOST_TEST(std::min({tally.kills, tally.freezes, tally.partitions, tally.restarts}) >=
               count / 4);
    BOOST_TEST(std::min({tally.lost_replies, tally.evictions, tally.lapsed_leases,
                         tally.stale_commits}) >= count / 20);
    BOOST_TEST_MESSAGE(fmt::format(
        "{} seeds, {} entries, {} owners, {} kills, {} freezes, {} partitions, {} restarts, "
        "{} lost replies, {} evictions, {} lapsed leases, {} commits that only the epoch stopped",
        count, entries, tally.owners, tally.kills, tally.freezes, tally.partitions, tally.restarts,
        tally.lost_replies, tally.evictions, tally.lapsed_leases, tally.stale_commits));
}

BOOST_AUTO_TEST_CASE(a_commit_that_does_not_check_the_epoch_is_caught) {
    Cluster::Tally tally;
    Result<Seq> outcome;
    std::uint64_t seed = 0;
    while (outcome && seed < 2000) outcome = run_cluster(++seed, /*checks_epoch=*/false, tally);
    BOOST_TEST_REQUIRE(!outcome);
    BOOST_TEST(run_cluster(seed, /*checks_epoch=*/true, tally).has_value());
    BOOST_TEST_MESSAGE("without the epoch, " << outcome.error().message);
}

BOOST_AUTO_TEST_SUITE_END()
