// A service whose nodes all work.

#include "tests/service/nodes.hpp"

#include "common/omok/match_codec.hpp"
#include "common/system/files.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

namespace {

struct PrivateNodes : Nodes {
    PrivateNodes() {
        start_all({"--private"});
        operators = must(Address::parse(last_word(process(0).read_line())));
        operators.room = "test";
    }

    Result<Client> enter(std::size_t node, Address invite, const std::string& name,
                         const std::string& identity = "") const {
        invite.server = nodes.at(node).endpoint;
        ClientOptions options{{.name = name}};
        options.identity = identity.empty() ? name : identity;
        return Client::connect(invite, options);
    }

    static Address invite(Client& owner, Role role) {
        return must(Address::parse(lines_of(must(owner.order(order::Invite{role}))).at(0)));
    }

    static std::string await_dismissal(Client& client) {
        await(client, [](const RoomView& view) { return view.connection == Connection::ended; });
        return client.trouble().message;
    }

    Address operators;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(nodes_suite, Nodes)

BOOST_AUTO_TEST_CASE(any_node_has_the_whole_room) {
    start_all();
    script("new 4 1\nput 1 1 a\nmark first\nsay hello", at(0), "ann");
    BOOST_TEST(script("put 2 1 b\nget 1 1", at(1), "bob") == "a\n");
    BOOST_TEST(contains(script("undo mine\nput 3 1 c\nshow", at(2), "bob"), "|a c |"));
    BOOST_TEST(contains(script("history 2 1", at(0)), "bob"));
    BOOST_TEST(contains(script("restore first\nshow", at(1)), "|a   |"));
    BOOST_TEST(contains(hanji({"log", at(2)}), "ann\tsay"));
    BOOST_TEST(contains(hanji({"replay", at(1), "--verify"}), "sound"));
    BOOST_TEST(contains(call({"run", "--on", at(2), "--name", "cy"}, "undo mine").err, "nothing"));
    BOOST_TEST(hanji({"rooms", at(1)}) == "test\n");
    BOOST_TEST(contains(call({"export", at(1) + "x"}).err, "there is no room named testx"));

    BOOST_TEST(owner().value() == 0U);
    BOOST_TEST(metric(0, "links") == 3);
    BOOST_TEST(metric(0, "rooms_loaded") == 1);
    BOOST_TEST(metric(1, "rooms_loaded") == 0);
    BOOST_TEST(metric(2, "rooms_followed") == 1);
    BOOST_TEST(metric(2, "rooms_without_owner") == 0);
    BOOST_TEST(metric(2, "nodes") == 3);
    BOOST_TEST(contains(http_get(2, "/healthz"), "200 OK"));
}

BOOST_AUTO_TEST_CASE(people_see_each_other_under_every_owner) {
    start_all();
    script("say first", at(0), "cy");
    Client ann = join(1, "ann", {{.presence = true}});
    Client bob = join(2, "bob", {{.presence = true}});
    const auto sees_bob_at = [](Point place) {
        return [place](const RoomView& view) {
            return view.head_count == 2 && view.others.size() == 1 &&
                   view.others[0].name == "bob" && view.others[0].cursor == place;
        };
    };
    bob.move_cursor({{3, 1}});
    await(ann, sees_bob_at({3, 1}));

    kill(0);
    bob.move_cursor({{4, 2}});
    await(ann, sees_bob_at({4, 2}));
    run(bob, "say second");
    must(ann.sync());
    BOOST_TEST(ann.view().notes.chat().size() == 2U);
    BOOST_TEST(joins(1, "ann") + joins(2, "bob") == 2U);
}

BOOST_AUTO_TEST_CASE(the_clock_of_a_game_runs_on_whichever_node_owns_it) {
    start_all();
    script("omok 9 freestyle 2 lose", at(0), "cy");
    Client ann = join(1, "ann");
    Client bob = join(2, "bob");
    run(ann, "sit");
    run(bob, "sit");
    kill(0);
    must(ann.sync());
    await(ann, [](const RoomView& view) {
        return !omok::match_of(view.notes.rules_state()).value().is_on();
    });
    BOOST_TEST(contains(script("game", at(2), "cy"), "over"));
    BOOST_TEST(contains(hanji({"log", at(1)}), "referee\tclock"));
}

BOOST_AUTO_TEST_CASE(commands_run_although_their_sender_has_gone) {
    start(0, {"--idle", "0"});
    start(1, {"--idle", "0"});
    Client ann = join(0, "ann", {{.reports = every_entry}});
    ann.take_events();
    {
        const RawConnection connection(nodes[1].endpoint);
        const auto commands = RawConnection::first_command("put 1 1 z");
        connection.send_bytes(*make_packet(RawConnection::hello("bob")) + *make_packet(commands) +
                              *make_packet(RawConnection::goodbye()));
        connection.read_to_end();
    }
    BOOST_TEST(std::get<Entry>(must(ann.wait_for_events(std::chrono::minutes(1))).at(0)).author ==
               "bob");
}

BOOST_FIXTURE_TEST_CASE(orders_and_names_hold_on_every_node, PrivateNodes) {
    Client olga = must(enter(0, operators, "olga"));
    Client oscar = must(enter(1, invite(olga, Role::owner), "oscar"));
    const Address editors = invite(oscar, Role::editor);
    Client ed = must(enter(2, editors, "ed"));
    BOOST_TEST(fails_with(enter(1, editors, "Ed", "another"), "belongs to somebody else"));
    BOOST_TEST(fails_with(ed.order(order::Lock{}), "only an owner"));
    BOOST_TEST(
        fails_with(Client::upload(ed.archive(), 0, 0, editors), "only the operator's invite"));

    must(oscar.order(order::Lock{}));
    run(ed, "put 1 1 e");
    BOOST_TEST(contains(std::get<Refusal>(ed.take_events().at(0)).cause.message, "locked"));
    kill(0);
    run(ed, "put 1 1 e");
    BOOST_TEST(contains(std::get<Refusal>(ed.take_events().at(0)).cause.message, "locked"));

    must(oscar.order(order::Kick{"ED"}));
    BOOST_TEST(contains(await_dismissal(ed), "removed you"));
    Client back = must(enter(2, editors, "ed"));
    must(oscar.order(order::Revoke{editors.invite()}));
    BOOST_TEST(contains(await_dismissal(back), "revoked"));
    BOOST_TEST(fails_with(enter(1, editors, "ed"), "revoked"));
}

BOOST_FIXTURE_TEST_CASE(a_revocation_reaches_a_node_that_has_missed_it, PrivateNodes) {
    Client olga = must(enter(0, operators, "olga"));
    Client oscar = must(enter(1, operators, "oscar"));
    const Address editors = invite(olga, Role::editor);
    Client ed = must(enter(2, editors, "ed"));
    process(2).signal(SIGSTOP);
    kill(0);
    must(oscar.order(order::Revoke{editors.invite()}));
    process(1).stop();
    process(2).signal(SIGCONT);
    BOOST_TEST(contains(await_dismissal(ed), "revoked"));
}

BOOST_FIXTURE_TEST_CASE(a_backup_takes_the_place_of_a_removed_room_with_its_invites, PrivateNodes) {
    Client olga = must(enter(0, operators, "olga"));
    const Address editors = invite(olga, Role::editor);
    run(olga, "say kept");
    hanji({"fork", operators.invite(), "backup.hanji"});
    run(olga, "say dropped");
    database.sql("DELETE FROM hanji.rooms WHERE name = 'test'");
    BOOST_TEST(contains(await_dismissal(olga), "the room has been removed"));
    hanji({"fork", "backup.hanji", operators.invite()});
    BOOST_TEST(must(enter(1, editors, "ed")).view().notes.chat().size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(a_link_needs_tls_and_the_secret_of_its_node, PrivateNodes) {
    const Client olga = must(enter(0, operators, "olga"));
    const auto link = [&](const std::string& fingerprint, std::size_t secret_of) {
        proto::ClientMessage hello = RawConnection::hello("node");
        hello.mutable_hello()->set_node_secret(
            database.sql(fmt::format("SELECT secret FROM hanji.nodes WHERE host = '{}'",
                                     nodes.at(secret_of).endpoint.host)));
        RawConnection connection(nodes[0].endpoint, fingerprint);
        connection.send(hello);
        return connection;
    };
    BOOST_TEST(contains(link("", 0).failure(), "private"));
    BOOST_TEST(contains(link(operators.fingerprint, 1).failure(), "not this node's secret"));
    BOOST_TEST(link(operators.fingerprint, 0).await(proto::ServerMessage::kWelcome).has_welcome());

    const Finished open =
        Process({"hanji-server", "--store", database.url(), "--listen", "127.0.0.1:0"}, folder())
            .finish();
    BOOST_TEST(contains(open.err, "other nodes are private; add --private"));
}

BOOST_AUTO_TEST_CASE(every_released_room_goes_to_the_service_and_back) {
    start_all();
    for (const std::string name :
         {"format-1/drawing", "format-1/game", "format-2/diagram", "format-3/studio"}) {
        const std::filesystem::path fixture = HANJI_TESTS_DIR "/fixtures/" + name;
        const std::string room = fixture.filename();
        std::filesystem::copy_file(fixture.native() + ".hanji", path(room + ".hanji"));
        hanji({"fork", room + ".hanji", at(0) + room});
        hanji({"fork", at(1) + room, room + "-back.hanji"});
        BOOST_TEST(hanji({"log", room + "-back.hanji"}) ==
                   must(read_file(fixture.native() + ".log", 1 << 20)));
        BOOST_TEST(hanji({"export", at(2) + room, "--format", "ansi"}) ==
                   must(read_file(fixture.native() + ".ansi", 1 << 20)));
    }
    BOOST_TEST(script("undo mine\nlayer use stars\nfind *", at(2) + "studio", "bob") == "2\t2\n");
    BOOST_TEST(contains(call({"fork", "game.hanji", at(1) + "studio"}).err,
                        "there is a room named teststudio already"));
}

BOOST_AUTO_TEST_CASE(a_database_that_will_not_do_is_named_at_the_start) {
    const auto complaint = [&](const std::string& store) {
        const Finished finished =
            Process({"hanji-server", "--store", store, "--listen", "127.0.0.1:0"}, folder())
                .finish();
        BOOST_TEST(finished.status == 1);
        BOOST_TEST(!contains(finished.out + finished.err, "s3cret"));
        BOOST_TEST(!contains(finished.out + finished.err, "-word"));
        return finished.err;
    };
    const std::string host = database.endpoint().text();
    for (const std::string& bad :
         {"postgres:/hanji:s3cret-word@" + host, "postgresql://hanji:s3cret-word@[" + host,
          "postgresql://hanji:s3cret%zz-word@" + host, database.url() + "?colour=s3cret",
          std::string("user=hanji password=my s3cret-word"),
          "postgre://hanji:s3cret-word@" + host + "?a=b"})
        BOOST_TEST(contains(complaint(bad), "--store: not a connection string"));
    for (const char* password : {"my@s3cret-word", "s3cret/-word"})
        BOOST_TEST(contains(
            complaint(fmt::format("postgresql://hanji:{}@{}/postgres", password, host)), "%40"));
    BOOST_TEST(contains(complaint("postgresql://hanji:not-s3cret@" + host),
                        "password authentication failed"));
    BOOST_TEST(contains(complaint(database.url() + "x"), "\"postgresx\" does not exist"));
    BOOST_TEST(contains(complaint(database.url() + "?options=-csynchronous_commit%3Doff"),
                        "set synchronous_commit = on"));

    start(0);
    database.sql("UPDATE hanji.service SET version = 2");
    BOOST_TEST(
        contains(complaint(database.url()), "newer Hanji (schema 2; this one knows up to 1)"));
    database.stop();
    BOOST_TEST(contains(complaint(database.url()), "Connection refused"));
    database.start({"-c", "fsync=off"});
    BOOST_TEST(contains(complaint(database.url()), "does not sync its commits"));
    process(0).await_error("set fsync = on");
    BOOST_TEST(!contains(process(0).errors(), Postgres::password));
}

BOOST_AUTO_TEST_CASE(nodes_that_start_at_once_make_one_service) {
    std::vector<std::unique_ptr<Process>> started;
    for (const Node& node : nodes) {
        started.push_back(
            std::make_unique<Process>(Words{"hanji-server", "--store", database.url(), "--private",
                                            "--listen", node.endpoint.text()},
                                      folder()));
    }
    std::string printed;
    for (const auto& node : started) {
        node->await_error("rooms are in the database postgres at");
        printed += node->stop().out;
    }
    BOOST_TEST(lines_of(printed).size() == 4U);
    BOOST_TEST(database.sql("SELECT count(DISTINCT fingerprint) FROM hanji.nodes") == "1");
}

BOOST_AUTO_TEST_SUITE_END()
