#include "server/net/server.hpp"

#include <climits>
#include <csignal>
#include <set>

#include "tests/support/programs.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;
using namespace std::string_literals;

BOOST_FIXTURE_TEST_SUITE(server_suite, Programs)

BOOST_AUTO_TEST_CASE(bots_that_write_at_once_end_with_one_canvas) {
    const std::string room = serve();
    script("new 6 2", room);
    std::vector<std::unique_ptr<Process>> bots;
    for (const char letter : std::string("abcdefgh")) bots.push_back(bot(room, {letter}));
    for (int round = 0; round < 120; ++round) {
        for (std::size_t index = 0; index < bots.size(); ++index) {
            constexpr std::array lines = {"put {} 1 {:c}\n", "fill {} 2 {:c}\n", "undo\n",
                                          "col {} {:c}\n", "redo mine\n"};
            bots[index]->write(fmt::format(fmt::runtime(lines.at((round + index) % 5)),
                                           1 + round % 6, static_cast<char>('a' + index)));
        }
    }
    for (const auto& each : bots) each->ask("seq");
    const std::string expected = script("S", room, "late");
    BOOST_TEST(expected.find_first_of("abcdefgh") != std::string::npos);
    for (const auto& each : bots) {
        each->write("S\n");
        BOOST_TEST(each->finish().out == expected);
    }
}

BOOST_AUTO_TEST_CASE(a_kill_in_mid_stream_loses_and_repeats_nothing) {
    serve();
    Client ann = connect("ann");
    constexpr Seq edits = 6000;
    for (Seq edit = 0; edit < edits; ++edit) {
        must(ann.send(command_of(edit % 2 == 0 ? "inc 1 1" : "dec 1 1")));
        if (edit % 1000 == 250) must(ann.sync());
        if (edit % 1000 != 500) continue;
        const Ticket acknowledged = ann.view().settled;
        crash_server();
        BOOST_TEST(lines_of(hanji({"log", "rooms/test.hanji"})).size() >= acknowledged);
        serve();
    }
    must(ann.sync());
    BOOST_TEST(ann.view().seq == edits);
    BOOST_TEST(ann.take_events().empty());
    crash_server();
    BOOST_TEST(script("undo mine\nget 1 1", serve()) == "!\n");
    BOOST_TEST(contains(hanji({"replay", "rooms/test.hanji", "--verify"}), "entries: 6001"));
}

BOOST_AUTO_TEST_CASE(signals_close_cleanly_and_leave_one_whole_file) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const auto ann = bot(serve(), "ann");
        ann->ask("inc 1 1\nseq");
        server->signal(signal);
        BOOST_TEST(server->finish().status == 0);
        BOOST_TEST(std::distance(std::filesystem::directory_iterator(path("rooms")), {}) == 1);
    }
    BOOST_TEST(hanji({"export", "rooms/test.hanji"}).substr(0, 2) == "#\n");
}

BOOST_AUTO_TEST_CASE(an_idle_room_unloads_and_comes_back) {
    Process watched({"sh", "-c", "exec hanji-server --listen 127.0.0.1:0 --data . --idle 0 2>&1"},
                    folder());
    const std::string room = watched.read_line().substr("listening on "s.size());
    script("put 1 1 a", room);
    while (!contains(watched.read_line(), "main: unloaded")) {
    }
    script("inc 1 1", "main.hanji");
    BOOST_TEST(script("get 1 1\nundo\nget 1 1", room) == "b\na\n");
}

BOOST_AUTO_TEST_CASE(rooms_are_apart_and_reading_makes_none) {
    const std::string room = serve();
    script("put 1 1 a", room);
    BOOST_TEST(script("seq", room + "-B") == "0\n");
    BOOST_TEST(has("rooms/test-b.hanji"));
    BOOST_TEST(contains(call({"export", room + "-c"}).err, "no room named test-c"));
    BOOST_TEST(!has("rooms/test-c.hanji"));
}

BOOST_AUTO_TEST_CASE(bad_first_packets_get_a_reason_and_harm_nobody) {
    const auto ann = bot(serve(), "ann");
    const auto answer_to = [&](std::string_view bytes) {
        RawConnection connection(address.server);
        connection.send_bytes(bytes);
        return connection.failure();
    };
    BOOST_TEST(contains(answer_to("GET / HTTP/1.1\r\n\r\n"), "this is a Hanji server"));
    BOOST_TEST(contains(answer_to("\0\0\0\3\xff\xff\xff"s), "must be a Hello"));
    BOOST_TEST(contains(answer_to(*make_packet(RawConnection::hello("eve", "../up"))),
                        "cannot name a room"));
    BOOST_TEST(
        contains(answer_to(*make_packet(RawConnection::hello("\x1b[2J"))), "control character"));
    auto newer = RawConnection::hello("eve");
    newer.mutable_hello()->set_version(99);
    BOOST_TEST(contains(answer_to(*make_packet(newer)), "protocol 99"));
    BOOST_TEST(ann->ask("put 1 1 a\nget 1 1") == "a");
}

BOOST_AUTO_TEST_CASE(bad_commands_are_refused_and_bad_packets_end_one_connection) {
    const auto ann = bot(serve(), "ann");
    RawConnection eve(address.server);
    eve.send(RawConnection::hello("eve"));
    proto::ClientMessage message;
    message.mutable_commands()->set_first_counter(1);
    const auto add = [&](int verb, std::vector<int> numbers, const std::string& text) {
        auto& command = *message.mutable_commands()->add_commands();
        command.set_verb(static_cast<proto::Verb>(verb));
        command.mutable_numbers()->Add(numbers.begin(), numbers.end());
        command.set_text(text);
    };
    add(200, {}, "");
    add(proto::VERB_PUT, {1}, "a");
    add(proto::VERB_PUT, {0, 0}, "\x1b");
    add(proto::VERB_RECT, {INT_MIN, 0, INT_MAX, 0}, "a");
    add(proto::VERB_NEW, {-1, 5}, "");
    add(proto::VERB_UNDO, {7}, "");
    eve.send(message);
    std::set<std::uint64_t> refused;
    for (std::uint64_t settled = 0; settled < 6;) {
        const proto::Outcome outcome = eve.await(proto::ServerMessage::kOutcome).outcome();
        for (const proto::Refusal& refusal : outcome.refusals()) refused.insert(refusal.counter());
        settled = outcome.settled();
    }
    BOOST_TEST(refused.size() == 6U);
    eve.send_bytes("\x7f\xff\xff\xff");
    BOOST_TEST(contains(eve.failure(), "the limit is"));
    BOOST_TEST(ann->ask("seq") == "0");
}

BOOST_AUTO_TEST_CASE(a_busy_port_is_named) {
    serve();
    const Finished second =
        Process({"hanji-server", "--listen", address.server.text(), "--data", "."}, folder())
            .finish();
    BOOST_TEST(second.status == 1);
    BOOST_TEST(contains(second.err, address.server.text() + ": the port is already in use"));
}

BOOST_AUTO_TEST_CASE(nothing_listens_beyond_loopback_without_invites) {
    server::Server open_to_all({});
    BOOST_TEST(fails_with(open_to_all.listen({"0.0.0.0", 0}), "needs TLS and invites"));
    BOOST_TEST(fails_with(open_to_all.monitor({"0.0.0.0", 0}), "loopback only"));
}

BOOST_AUTO_TEST_SUITE_END()
