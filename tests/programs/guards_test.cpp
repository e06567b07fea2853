#include "tests/support/private_server.hpp"
#include "tests/support/raw_connection.hpp"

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

BOOST_AUTO_TEST_CASE(protection_holds_by_every_route) {
    const std::string guest = invite("editor");
    script("clear\nundo mine", guest, "redoer");
    script("resize 3 2", guest, "undoer");
    script("mark good\nprotect", owner, "olga");
    const auto refusals_of = [&](const std::string& name, std::string_view lines) {
        return lines_of(call({"run", "--on", guest, "--name", name}, lines).err).size();
    };
    for (const bool restarts : {false, true}) {
        if (restarts) {
            crash_server();
            serve({"--private"});
        }
        BOOST_TEST(refusals_of("ed", "delete row 1\ndelete col 1\nmark good") == 3U);
        BOOST_TEST(refusals_of("redoer", "redo mine") == 1U);
        BOOST_TEST(refusals_of("undoer", "undo mine") == 1U);
    }
    BOOST_TEST(refusals_of("ed", "mark mine\ninsert row 1\nundo mine") == 0U);
    BOOST_TEST(script("S\ndelete row 2\nmark good\nS", owner, "olga") == "o  \n   \no  \n");
}

BOOST_AUTO_TEST_CASE(an_unknown_order_changes_nothing) {
    order("lock");
    RawConnection raw(address.server, must(Address::parse(owner)).fingerprint);
    auto hello = RawConnection::hello("olga", "main");
    hello.mutable_hello()->set_token(must(Address::parse(owner)).token);
    hello.mutable_hello()->set_archive_only(true);
    raw.send(hello);
    proto::ClientMessage block;
    block.mutable_request()->mutable_order()->set_word("block");
    raw.send(block);
    BOOST_TEST(contains(raw.await(proto::ServerMessage::kReply).reply().error(),
                        "does not know the order 'block'"));
    BOOST_TEST(contains(as("e", "ed", invite("editor"), "put 1 1 e").err, "locked"));
}

BOOST_AUTO_TEST_SUITE_END()
