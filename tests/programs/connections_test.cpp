#include "server/sqlite/room_file.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(connections_suite, Programs)

BOOST_AUTO_TEST_CASE(a_session_outlasts_a_lock_on_its_room) {
    const std::string room = serve();
    const auto ann = bot(room, "ann");
    ann->ask("put 1 1 a\nseq");
    crash_server();
    auto holder = must(server::open_room_file(path("rooms/test.hanji")));
    ann->write("inc 1 1\n");
    serve();
    server->await_error("locked by");
    BOOST_TEST(contains(call({"run", "--on", room}).err, "locked by"));
    holder.reset();
    BOOST_TEST(ann->ask("get 1 1") == "b");
    BOOST_TEST(ann->finish().status == 0);
}

BOOST_AUTO_TEST_CASE(both_ends_notice_a_silent_link_and_spare_an_idle_one) {
    const auto idle = bot(serve(), "idle");
    idle->ask("seq");
    Proxy proxy(address);
    const auto ann = bot(proxy.address().text(), "ann");
    ann->ask("put 1 1 a\nseq");
    RawConnection mute(address.server);
    auto hello = RawConnection::hello("mute");
    hello.mutable_hello()->add_capabilities(proto::CAPABILITY_HEARTBEAT);
    mute.send(hello);
    mute.await(proto::ServerMessage::kHeartbeat);

    proxy.go_silent();
    BOOST_TEST(ann->ask("inc 1 1\nget 1 1") == "b");
    server->await_error("connection 3 has gone silent");
    BOOST_TEST(!contains(server->errors(), "connection 1 left"));
}

BOOST_AUTO_TEST_CASE(the_second_address_is_tried_when_the_first_drops_packets) {
    serve();
    // A listener whose queue is full drops every further SYN.
    Endpoint deaf{"127.0.0.2", address.server.port};
    const Descriptor listener = listen_on(deaf, 0);
    const Descriptor queued = connect_to(deaf);
    allow_faults();
    BOOST_TEST(script("seq", fmt::format("hanji://two.test:{}/test", deaf.port)) == "0\n");
}

BOOST_AUTO_TEST_SUITE_END()
