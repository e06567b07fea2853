#include <random>

#include "tests/fuzz/targets.hpp"
#include "tests/support/checks.hpp"

BOOST_AUTO_TEST_SUITE(fuzz_suite)

// A little of what `./dev fuzz` does at length.
BOOST_AUTO_TEST_CASE(readers_take_damaged_seeds) {
    std::mt19937 random(5);
    for (const auto& target : hanji::fuzz::targets()) {
        for (const std::string& seed : target.seeds()) {
            for (int round = 0; round < 100; ++round) {
                std::string bytes = seed;
                for (int flip = 0; flip < round % 4; ++flip)
                    bytes[random() % bytes.size()] = static_cast<char>(random());
                if (round % 7 == 6) bytes.resize(random() % bytes.size());
                BOOST_TEST_CONTEXT(target.name << ", round " << round)
                BOOST_CHECK_NO_THROW(target.run(bytes));
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
