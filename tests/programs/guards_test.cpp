#include "tests/support/private_server.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(guards_suite, PrivateServer)

BOOST_AUTO_TEST_CASE(every_spelling_of_a_name_is_one_person) {
    const std::string guest = invite("editor");
    script("put 2 1 b", guest, "Bob");
    script("put 3 1 c", guest, "ｂｏｂ");
    BOOST_TEST(script("undo mine\nS\nredo mine\nS", guest, "BOB") == "ob \nobc\n");
    BOOST_TEST(lines_of(hanji({"log", owner, "--author", "bob"})).size() == 4U);
    BOOST_TEST(contains(hanji({"stats", owner, "--json"}), R"("name":"Bob","edits":4)"));
    BOOST_TEST(script("revert bob\nS", owner, "olga") == "o  \n");

    const auto bob = bot(guest, "Bob");
    bob->ask("seq");
    order("kick", "bob");
    bob->write("put 1 1 x\n");
    BOOST_TEST(contains(bob->finish().err, "removed you"));

    script("omok\nsit", owner + "-game", "bob");
    BOOST_TEST(contains(call({"run", "--on", owner + "-game", "--name", "Bob"}, "sit").err,
                        "has a seat already"));
}

BOOST_AUTO_TEST_SUITE_END()
