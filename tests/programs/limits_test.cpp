#include <sys/resource.h>

#include "tests/support/programs.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

namespace {

struct LimitedServer : Programs {
    void set_limit(decltype(RLIMIT_FSIZE) resource, rlim_t value) const {
        rlimit limit{};
        ::prlimit(server->id(), resource, nullptr, &limit);
        limit.rlim_cur = std::min(value, limit.rlim_max);
        BOOST_TEST_REQUIRE(::prlimit(server->id(), resource, &limit, nullptr) == 0);
    }

    std::size_t peak_mib() const { return server->status_kb("VmHWM:") / 1024; }
};

bool has_no_sanitizer(boost::unit_test::test_unit_id /*test*/) {
    return !contains(HANJI_CXX_FLAGS, "-fsanitize");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(limits_suite, LimitedServer)

BOOST_AUTO_TEST_CASE(each_limit_is_refused_with_its_reason) {
    const std::string room =
        serve({"--max-text", "5", "--max-name", "3", "--max-rooms", "1", "--max-frame", "1K",
               "--max-unpacked", "4K", "--handshake", "2"});
    RawConnection silent(address.server);
    BOOST_TEST(contains(call({"run", "--on", room, "--name", "anna"}).err, "at most 3 bytes"));
    BOOST_TEST(contains(call({"run", "--on", room, "--name", "ann"}, "text 1 1 abcdef").err,
                        "limit is 5"));
    BOOST_TEST(
        contains(call({"run", "--on", room + "2", "--name", "ann"}).err, "limit of 1 rooms"));
    BOOST_TEST(contains(
        call({"run", "--on", room, "--name", "ann"}, "text 1 1 " + std::string(2000, 'x')).err,
        "limit is 1024"));
    Client ann = connect("ann");
    Command paste = command_of("paste 1 1");
    paste.block = std::make_shared<const Canvas>(drawn("new 2 1\nput 1 1 a"));
    must(ann.send(paste));
    must(ann.sync());
    BOOST_TEST(
        contains(std::get<Refusal>(ann.take_events().at(0)).cause.message, "unpacks to more"));
    BOOST_TEST(contains(silent.failure(), "no Hello came in time"));
}

BOOST_AUTO_TEST_CASE(a_full_server_says_so) {
    const auto ann = bot(serve({"--max-connections", "1"}), "ann");
    ann->ask("seq");
    BOOST_TEST(contains(call({"run", "--on", address.text()}).err, "the server is full"));
}

BOOST_AUTO_TEST_CASE(a_room_at_its_quota_can_still_be_joined_and_exported) {
    const std::string room = serve({"--max-room-size", "64K"});
    script("put 1 2 a\nseq\ntext 1 1 " + std::string(100'000, 'x'), room);
    const Finished late = call({"run", "--on", room}, "put 1 2 b\nget 1 2");
    BOOST_TEST(contains(late.err, "limit of 65536 bytes"));
    BOOST_TEST(late.out == "a\n");
    BOOST_TEST(hanji({"export", room}).starts_with("xxx"));
}

BOOST_AUTO_TEST_CASE(a_full_disk_refuses_edits_serves_readers_and_recovers) {
    const std::string room = serve_with_health();
    const auto ann = bot(room, "ann");
    BOOST_TEST(ann->ask("put 1 1 a\nget 1 1") == "a");

    set_limit(RLIMIT_FSIZE, 0);
    BOOST_TEST(ann->ask("put 1 1 b\nget 1 1") == "a");
    BOOST_TEST(contains(ann->errors(), "stdin:3: the room cannot save edits: "));
    BOOST_TEST(script("get 1 1\noverdraw", room) == "a\n1\n");
    BOOST_TEST(contains(http_get("/healthz"), " 503 "));

    set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    BOOST_TEST(ann->ask("put 1 1 c\nundo\nget 1 1") == "a");
    BOOST_TEST(contains(http_get("/healthz"), " 200 "));
    BOOST_TEST(contains(http_get("/metrics"), "\nhanji_entries_total 3\n"));
    BOOST_TEST(contains(hanji({"replay", room, "--verify"}), "entries: 3"));
}

BOOST_AUTO_TEST_CASE(running_out_of_descriptors_passes) {
    const auto ann = bot(serve(), "ann");
    ann->ask("seq");
    set_limit(RLIMIT_NOFILE, 3);
    RawConnection waiting(address.server);
    waiting.send(RawConnection::hello("bob"));
    BOOST_TEST(ann->ask("put 1 1 a\nget 1 1") == "a");
    set_limit(RLIMIT_NOFILE, RLIM_INFINITY);
    BOOST_TEST(waiting.await(proto::ServerMessage::kSnapshot).snapshot().seq() == 1U);
}

BOOST_AUTO_TEST_CASE(a_stalled_reader_holds_nobody_up_and_catches_up) {
    serve();
    Client ann = connect("ann");
    must(ann.send(command_of("new 1000 1000")));
    RawConnection stalled(address.server);
    stalled.send(RawConnection::hello("slow"));
    stalled.await(proto::ServerMessage::kWelcome);
    std::string words;
    for (int cell = 0; cell < 50'000; ++cell)
        words += cell % 1000 == 999 ? '\n' : static_cast<char>('a' + cell % 23);
    constexpr int edits = 40;
    for (int edit = 0; edit < edits; ++edit)
        must(ann.send(make_command(Verb::text, {{0, edit * 23}}, words)));
    must(ann.sync());
    BOOST_TEST(ann.view().seq == edits + 1U);
    // It has missed more than the server keeps for it.
    while (stalled.await(proto::ServerMessage::kSnapshot).snapshot().seq() != edits + 1) {
    }
}

BOOST_AUTO_TEST_CASE(a_room_that_was_unloaded_on_a_full_disk_is_readable_and_unhealthy) {
    const std::string room = serve_with_health({"--idle", "0"});
    script("put 1 1 a", room);
    server->await_error("test: unloaded");
    set_limit(RLIMIT_FSIZE, 0);
    BOOST_TEST(contains(http_get("/healthz"), " 503 "));
    BOOST_TEST(hanji({"export", room}).starts_with("a\n"));
    BOOST_TEST(Process({"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=0", "hanji", "export",
                        "rooms/test.hanji"},
                       folder())
                   .read_line() == "a");
    const auto ann = bot(room, "ann");
    BOOST_TEST(ann->ask("put 1 1 b\nget 1 1") == "a");
    BOOST_TEST(contains(ann->errors(), "the room cannot save edits"));

    set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    BOOST_TEST(ann->ask("put 1 1 c\nget 1 1") == "c");
    BOOST_TEST(contains(http_get("/healthz"), " 200 "));
}

BOOST_AUTO_TEST_CASE(refusals_keep_to_the_limit_of_a_room_and_leave_room_for_edits) {
    const std::string room = serve({"--max-room-size", "64K"});
    std::string lines;
    for (int line = 0; line < 20'000; ++line) lines += "put 999 999 x\n";
    write("bad.txt", lines);
    for (int round = 0; round < 3; ++round)
        BOOST_TEST(lines_of(call({"run", "bad.txt", "--on", room}).err).size() == 20'000U);
    BOOST_TEST(script("put 1 1 a\nget 1 1", room) == "a\n");
    server->stop();
    BOOST_TEST(read("rooms/test.hanji").size() <= 65'536U);
}

// A sanitizer's own memory would count against the budget.
BOOST_AUTO_TEST_CASE(a_room_is_refused_more_memory_harms_no_other_and_opens_again,
                     *boost::unit_test::precondition(has_no_sanitizer)) {
    const Words options = {"--max-memory", "96M"};
    const std::string room = serve(options);
    // Every cell of the patch has a colour of its own, and no two of its copies line up with tiles.
    std::string lines = "new 8192 8192\n";
    for (int cell = 0; cell < 63 * 63; ++cell)
        lines += fmt::format("colour #{:06x}\nput {} {} x\n", cell, 1 + cell % 63, 1 + cell / 63);
    for (int side = 63; side < 8000; side *= 2) {
        lines += fmt::format("copy 1 1 {0} {0} {1} 1\ncopy 1 1 {2} {0} 1 {1}\n", side, side + 1,
                             2 * side);
    }
    BOOST_TEST(contains(call({"run", "--on", room}, lines).err, "--max-memory of 96 MiB"));
    BOOST_TEST(script("box 1 1 9 3\nundo\nput 1 1 a\nget 1 1", room + "2") == "a\n");
    const std::string accepted = script("seq\nget 100 100", room);
    BOOST_TEST(accepted.ends_with("\nx\n"));
    BOOST_TEST(peak_mib() <= 96U);

    crash_server();
    BOOST_TEST(script("seq\nget 100 100", serve(options)) == accepted);
    BOOST_TEST(peak_mib() <= 96U);
}

BOOST_AUTO_TEST_SUITE_END()
