// One fault at a time, with writers on every node.

#include "tests/service/nodes.hpp"
#include "tests/support/counting_bots.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

namespace {

struct Writers : Nodes {
    /// Starts every node. Node 0 reaches the database through `link`.
    void start_with_owner_behind(const Proxy& link) {
        start(0, {}, Postgres::url_by_way_of(link.address().server));
        start(1);
        start(2);
    }

    /// Bot N is on node N, and node 0 owns the room.
    void add_bots() {
        for (std::size_t node = 0; node < nodes.size(); ++node) bots.add(room_at(node));
        bots.send(300);
        bots.sync();
    }

    void await_other_nodes() {
        must(bots[1].sync());
        must(bots[2].sync());
    }

    void check() {
        bots.send(300);
        bots.check_all_is_there(bots[2].archive());
        // The bots of the other nodes have not even lost their connections.
        BOOST_TEST(joins(1, "1") + joins(2, "2") == 2U);
    }

    CountingBots bots;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(failover_suite, Writers)

BOOST_AUTO_TEST_CASE(the_owner_is_killed) {
    start_all();
    add_bots();
    bots.send(3000);
    kill(0);
    bots.send(300);
    await_other_nodes();
    BOOST_TEST(owner().value() != 0U);
    start(0);
    check();
}

BOOST_AUTO_TEST_CASE(the_owner_is_frozen_and_wakes) {
    start_all();
    add_bots();
    bots.send(3000);
    process(0).signal(SIGSTOP);
    bots.send(300);
    await_other_nodes();
    const std::size_t successor = owner().value();
    process(0).signal(SIGCONT);
    check();
    BOOST_TEST(successor != 0U);
    BOOST_TEST(owner().value() == successor);
}

BOOST_AUTO_TEST_CASE(the_owner_is_cut_off_from_the_database) {
    Proxy link(Address{database.endpoint()});
    start_with_owner_behind(link);
    add_bots();
    // If each of these rooms waited for its own time-out, the bots would give up.
    std::vector<Client> others;
    for (int room = 0; room < 150; ++room)
        others.push_back(
            must(Client::connect({nodes[0].endpoint, std::to_string(room)}, {{.name = "ann"}})));
    const Proxy balancer(endpoints(), "test");
    bots.add(balancer.address());
    link.cut_off();
    for (Client& other : others) must(other.send(command_of("put 1 1 a")));
    bots.send(300);
    await_other_nodes();
    BOOST_TEST(contains(http_get(0, "/healthz"), "503"));
    // This one was on the node that is cut off, and is sent away.
    must(bots[3].sync());
    BOOST_TEST(joins(0, "3") == 1U);
    link.go_silent();
    check();
}

BOOST_AUTO_TEST_CASE(the_owner_is_cut_off_from_the_other_nodes) {
    Proxy link(room_at(0));
    start(0, {"--node-address", link.address().server.text()});
    start(1);
    start(2);
    add_bots();
    link.cut_off();
    bots.send(300);
    await_other_nodes();
    BOOST_TEST(metric(1, "evictions_total") + metric(2, "evictions_total") >= 1);
    check();
}

BOOST_AUTO_TEST_CASE(the_database_restarts) {
    start_all();
    add_bots();
    Client watcher = join(1, "watcher", {{.watch_only = true}});
    const Canvas before = watcher.view().canvas();
    database.crash();
    bots.send(300);
    process(0).await_error("giving the room up");
    process(1).await_error("looking for an owner");
    BOOST_TEST((watcher.connection() == Connection::online && watcher.view().canvas() == before));
    BOOST_TEST(bots.has_edits_in_flight());
    BOOST_TEST(metric(1, "rooms_without_owner") == 1);
    BOOST_TEST(contains(call({"export", at(2) + "x"}).err, "database is not available"));
    database.start();
    bots.check_all_is_there(bots[2].archive());
    must(watcher.sync());
    BOOST_TEST((watcher.view().canvas() == bots[0].view().canvas()));
}

BOOST_AUTO_TEST_CASE(the_reply_to_a_commit_is_lost) {
    Proxy link(Address{database.endpoint()});
    start_with_owner_behind(link);
    add_bots();
    link.lose_answer_to("client/");
    check();
    BOOST_TEST(link.answers_lost() == 1);
    BOOST_TEST(metric(0, "commit_failures_total") == 1);
}

BOOST_AUTO_TEST_CASE(edits_wait_for_a_database_that_refuses_them) {
    start_all();
    add_bots();
    database.sql(R"(
        CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE ''no space left'' USING ERRCODE = ''disk_full''; END';
        CREATE TRIGGER full_disk BEFORE INSERT ON hanji.batches EXECUTE FUNCTION full_disk())");
    bots.send(30);
    process(0).await_error("the database: no space left");
    BOOST_TEST(contains(http_get(0, "/healthz"), "503"));
    database.sql("DROP FUNCTION full_disk CASCADE");
    check();
}

BOOST_AUTO_TEST_CASE(a_rolling_restart_interrupts_nobody) {
    start_all();
    const Proxy balancer(endpoints(), "test");
    for (int count = 0; count < 6; ++count) bots.add(balancer.address());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        bots.send(2000);
        process(node).signal(SIGTERM);
        bots.send(2000);
        const Finished stopped = process(node).finish();
        BOOST_TEST(stopped.status == 0);
        BOOST_TEST(!contains(stopped.err, "[error]"));
        bots.sync();
        start(node);
    }
    bots.check_all_is_there(bots[0].archive());
}

BOOST_AUTO_TEST_CASE(a_client_of_a_frozen_node_turns_to_another) {
    start(0);
    start(1);
    const Proxy balancer({nodes[1].endpoint, nodes[0].endpoint}, "test");
    bots.add(room_at(0));
    bots.add(balancer.address());
    process(1).signal(SIGSTOP);
    bots.send(100);
    bots.sync();
    process(1).signal(SIGCONT);
    // The node now reads the commands that were sent to it, and passes them on.
    process(1).await_error(" left");
    bots.check_all_is_there(bots[0].archive());
    BOOST_TEST(joins(0, "1") >= 1U);
}

BOOST_AUTO_TEST_CASE(a_node_that_wakes_does_not_repeat_a_client_that_has_said_goodbye) {
    start_all();
    Client ann = join(0, "ann");
    proto::ClientMessage hello = RawConnection::hello("bob");
    const auto commands = RawConnection::first_command("say once");
    RawConnection first(nodes[1].endpoint);
    first.send(hello);
    const proto::Welcome welcome = first.await(proto::ServerMessage::kWelcome).welcome();
    process(1).signal(SIGSTOP);
    first.send(commands);
    // With the owner gone, nobody can tell the frozen node that its connection has been replaced.
    kill(0);

    hello.mutable_hello()->mutable_resume()->set_sending_since_ms(welcome.time_ms());
    RawConnection second(nodes[2].endpoint);
    second.send(hello);
    second.send(commands);
    second.await(proto::ServerMessage::kOutcome);
    second.send(RawConnection::goodbye());
    second.read_to_end();
    script("say after", at(2), "cy");

    process(1).signal(SIGCONT);
    first.await(proto::ServerMessage::kOutcome);
    BOOST_TEST(lines_of(hanji({"log", at(1)})).size() == 2U);
}

BOOST_AUTO_TEST_CASE(clients_are_told_when_the_database_has_gone_back) {
    start_all();
    Client ann = join(0, "ann");
    Client bob = join(1, "bob");
    run(ann, "new 2 1");
    run(ann, "put 1 1 a");
    database.sql("CREATE TABLE backup AS TABLE hanji.state");
    run(bob, "put 2 1 b");
    database.sql(R"(
        DELETE FROM hanji.batches WHERE last_seq > 2; UPDATE hanji.rooms SET last_seq = 2;
        DELETE FROM hanji.state; INSERT INTO hanji.state TABLE backup)");
    database.crash();
    database.start();

    BOOST_TEST(std::get<Rewound>(must(bob.wait_for_events(std::chrono::minutes(1))).at(0))
                   .lacks_own_edits);
    run(ann, "put 1 1 c");
    must(bob.sync());
    BOOST_TEST(rows_of(ann.view().canvas()) == "c ");
    BOOST_TEST(rows_of(bob.view().canvas()) == "c ");
}

BOOST_AUTO_TEST_SUITE_END()
