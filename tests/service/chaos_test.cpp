#include "tests/service/nodes.hpp"
#include "tests/support/counting_bots.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;

namespace {

enum class Fault : std::uint8_t { kill, freeze, restart_database, crash_database };

/// Bots 0 to 2 stay with their nodes, and the others come through a balancer.
struct Chaos : Nodes {
    ~Chaos() {
        if (std::uncaught_exceptions() == 0) return;
        for (const Node& node : nodes) {
            const std::string log = node.process ? node.process->errors() : "";
            fmt::print(stderr, "{}:\n{}", node.endpoint.text(),
                       log.substr(log.size() - std::min<std::size_t>(log.size(), 2000)));
        }
    }

    void await_bots_of_other_nodes(std::size_t victim) {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (node != victim) must(bots[node].sync());
        }
    }

    void inject(Fault fault, std::size_t victim) {
        if (fault == Fault::kill) kill(victim);
        if (fault == Fault::freeze) process(victim).signal(SIGSTOP);
        if (fault == Fault::restart_database) database.stop();
        if (fault == Fault::crash_database) database.crash();
        with_edits_in_flight += bots.has_edits_in_flight() ? 1 : 0;
        bots.send(1 + random() % 1000);

        if (fault != Fault::kill && fault != Fault::freeze) return database.start();
        await_bots_of_other_nodes(victim);
        bots.send(1 + random() % 1000);
        return fault == Fault::kill ? start(victim) : process(victim).signal(SIGCONT);
    }

    std::minstd_rand random{1};
    Proxy balancer{endpoints(), "test"};
    CountingBots bots;
    int with_edits_in_flight = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(chaos_suite, Chaos)

// HANJI_ROUNDS chooses how many.
BOOST_AUTO_TEST_CASE(six_bots_lose_nothing_to_kills_freezes_and_restarts) {
    const int rounds = number_from_environment("HANJI_ROUNDS", 6);
    start_all();
    for (std::size_t node = 0; node < nodes.size(); ++node) bots.add(room_at(node));
    for (int count = 0; count < 3; ++count) bots.add(balancer.address());

    std::map<Fault, int> counts;
    int on_owner = 0;
    for (int round = 0; round < rounds; ++round) {
        constexpr std::array faults = {
            Fault::kill,           Fault::freeze, Fault::restart_database,
            Fault::crash_database, Fault::kill,   Fault::freeze};
        const Fault fault = faults.at(round < 4 ? round : random() % faults.size());
        const auto present_owner = owner();
        const std::size_t victim =
            present_owner && random() % 4 != 0 ? *present_owner : random() % nodes.size();
        ++counts[fault];
        on_owner +=
            (fault == Fault::kill || fault == Fault::freeze) && victim == present_owner ? 1 : 0;

        bots.send(50 + random() % 3000);
        inject(fault, victim);
        // Now and then, the next fault comes before the service has got over this one.
        if (random() % 3 != 0) bots.sync();
    }
    bots.check_all_is_there(bots[0].archive());
    BOOST_TEST(with_edits_in_flight > 0);
    BOOST_TEST_MESSAGE(fmt::format(
        "{} kills and {} freezes, {} of them of the owner; "
        "{} restarts and {} crashes of the database; {} with edits in flight; {} entries",
        counts[Fault::kill], counts[Fault::freeze], on_owner, counts[Fault::restart_database],
        counts[Fault::crash_database], with_edits_in_flight, bots.entries_checked()));
}

BOOST_AUTO_TEST_SUITE_END()
