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
    // A box beyond the edge makes the canvas larger, which takes nothing from anybody.
    BOOST_TEST(refusals_of("ed", "node 9 9 far") == 0U);
}

BOOST_AUTO_TEST_CASE(only_owners_remove_the_layers_and_frames_of_a_protected_room) {
    script("layer add top\nframe add\nprotect", owner, "olga");
    const auto run = call({"run", "--on", invite("editor"), "--name", "ed"},
                          "layer remove top\nlayer merge top\nframe remove\nlayer add mine");
    BOOST_TEST(lines_of(run.err).size() == 3U);
    BOOST_TEST(script("layer merge top\nframe remove\nlayers\nframes", owner, "olga") ==
               "base\tshown\nmine\tshown present\n1\t100\tpresent\n");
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

BOOST_AUTO_TEST_CASE(invites_end_with_their_room_and_outlast_its_backup) {
    const auto while_stopped = [&](const std::function<void()>& change) {
        server->stop();
        change();
        serve({"--private"});
    };
    const std::string file = "rooms/main.hanji";
    std::string guest = invite("editor");
    hanji({"fork", owner, "backup.hanji"});
    while_stopped([&] { hanji({"restore", "backup.hanji", file}); });
    BOOST_TEST(call({"export", guest}).out == "o\n");
    while_stopped([&] { write(file, read("backup.hanji")); });
    BOOST_TEST(call({"export", guest}).out == "o\n");

    for (const std::string& maker : {owner, file}) {
        order("lock");
        while_stopped([&] {
            std::filesystem::remove(path(file));
            if (maker == file) script("put 1 1 s", file);
        });
        if (maker == owner) script("put 1 1 s", owner, "olga");
        BOOST_TEST(contains(call({"export", guest}).err, maker == owner
                                                             ? "the invite is wrong"
                                                             : "an earlier room of this name"));
        BOOST_TEST(order("invites") == "");
        guest = invite("editor");
        BOOST_TEST(script("put 1 1 g\nget 1 1", guest, "gus") == "g\n");
    }
}

BOOST_AUTO_TEST_CASE(watching_takes_no_name) {
    const std::string guest = invite("viewer");
    for (const char* login : {"USER=olga", "USER=wendy"}) {
        Process watcher(
            {login, "XDG_DATA_HOME=" + path("w").native(), "hanji", "watch", guest, "--from", "2"},
            folder());
        BOOST_TEST(contains(watcher.read_line(), "put 1 1 o"));
    }
    BOOST_TEST(as("other", "wendy", guest, "seq").status == 0);
}

BOOST_AUTO_TEST_SUITE_END()
