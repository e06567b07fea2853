#include "tests/support/gateway.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(ssh_suite, WithGateway)

BOOST_AUTO_TEST_CASE(run_and_export_do_as_the_commands_do) {
    const std::string room = serve_open();
    const Finished ran =
        over_ssh("test", {"run --name 'Cy Lee'"}, "node 1 1 \"zebra\"\r\nbogus\r\nget 3 2");
    BOOST_TEST(ran.status == 0);
    BOOST_TEST(ran.out == "z\n");
    BOOST_TEST(ran.err.starts_with("stdin:2: "));
    BOOST_TEST(contains(hanji({"log", room}), "\tCy Lee\t"));
    BOOST_TEST(over_ssh("test", {"run", "--strict"}, "bogus\nput 1 9 x", "").status == 1);

    for (const char* format : {"txt", "png", "gif", "mermaid"})
        BOOST_TEST((over_ssh("test", {"export --trim --format", format}).out ==
                    hanji({"export", room, "--trim", "--format", format})),
                   format);
    BOOST_TEST(over_ssh("absent", {"export"}).status == 1);
    BOOST_TEST(hanji({"rooms", room}) == "test\n");
    BOOST_TEST(contains(over_ssh("test", {"export --help"}).out, "--vector"));
}

BOOST_AUTO_TEST_CASE(large_input_and_output_pass_whole) {
    const std::string room = serve_open();
    std::string lines = "new 1000 1000\n";
    for (int y = 1; y <= 5000; ++y)
        lines += fmt::format("text 1 {} \"{}\"\n", y % 1000 + 1,
                             std::string(1000, static_cast<char>('a' + y % 26)));
    // A small limit makes ssh change its keys many times on the way.
    const Finished ran =
        over_ssh("test", {"-oRekeyLimit=256K", "run"}, lines + "show\nshow\nshow\nshow");
    BOOST_TEST(ran.err == "");
    BOOST_TEST((ran.out == script("show\nshow\nshow\nshow", room)));
    script("resize 1001 1000", room);
    BOOST_TEST(
        contains(over_ssh("test", {"export"}).err, "1001x1000 is more than the 1000000 cells"));
    BOOST_TEST(contains(over_ssh("test", {"run"}, "find \"a\"").err, "at most 1000000 cells"));
}

BOOST_AUTO_TEST_CASE(there_is_no_shell_file_or_forwarding) {
    serve_open();
    write("secret.txt", "secret");
    for (const char* command :
         {"cat secret.txt", "sh", "run secret.txt", "run --out .", "export -o made.txt",
          "export secret.txt", "run; touch made.txt", "scp -f secret.txt"}) {
        const Finished refused = over_ssh("test", {command});
        BOOST_TEST(refused.status == 2, command);
        BOOST_TEST(refused.out == "");
    }
    BOOST_TEST(contains(over_ssh("test", {"run"}, "S made.txt").err, "a guest has no files"));
    BOOST_TEST(!has("made.txt"));
    BOOST_TEST(contains(over_ssh("test", {"-T"}).err, "the editor needs a terminal"));
    BOOST_TEST(contains(over_ssh("test", {"-s", "sftp"}).err, "subsystem request failed"));
    BOOST_TEST(contains(over_ssh("test", {"-W", address.server.text()}).err, "forwarding failed"));
    BOOST_TEST(contains(over_ssh("test", {"-oExitOnForwardFailure=yes", "-N",
                                          "-R127.0.0.1:0:" + address.server.text()})
                            .err,
                        "forwarding failed"));
}

BOOST_AUTO_TEST_CASE(the_server_enforces_each_guests_own_role) {
    serve_private();
    const std::string viewer = token("viewer");
    const std::string editor = token("editor");
    // The gateway was given the operator's invite, and lends it to nobody.
    BOOST_TEST(contains(over_ssh("test", {"export"}).err, "you need an invite"));
    BOOST_TEST(
        contains(over_ssh("test." + std::string(24, 'x'), {"export"}).err, "the invite is wrong"));
    BOOST_TEST(contains(over_ssh("other." + editor, {"export"}).err, "for another room"));
    BOOST_TEST(contains(over_ssh("test." + viewer, {"run"}, "put 1 1 v").err, "viewing only"));
    BOOST_TEST(contains(over_ssh("test." + editor, {"run"}, "invite owner").err, "owner"));
    BOOST_TEST(
        contains(over_ssh("test." + editor, {"run --name olga"}).err, "belongs to somebody else"));
    BOOST_TEST(over_ssh("test." + viewer, {"export --trim"}).out == "o\n");

    Process waiting(ssh_as("test." + editor, {"run"}), folder());
    BOOST_TEST(waiting.ask("put 2 1 e\nget 2 1") == "e");
    hanji({"admin", owner, "revoke", "3"});
    waiting.await_error("your invite has been revoked");
    BOOST_TEST(waiting.finish().status == 1);

    // No token reaches a log, not even from a mistyped user name.
    over_ssh("test:" + viewer, {"export"});
    for (const std::string& secret : {viewer, editor, must(Address::parse(owner)).token})
        BOOST_TEST(!contains(gateway->errors() + server->errors(), secret));
}

BOOST_AUTO_TEST_CASE(stopping_does_not_wait_for_a_sleeping_script) {
    serve_open();
    Process sleeper(ssh_as("test", {"run"}), folder());
    BOOST_TEST(sleeper.ask("seq\nsleep 3000000") == "0");
    BOOST_TEST(gateway->stop().status == 0);
    BOOST_TEST(contains(sleeper.finish().err, "the gateway is stopping"));
}

BOOST_AUTO_TEST_CASE(silent_and_garbled_connections_are_closed) {
    serve_open({"--handshake", "1"});
    const RawConnection silent(ssh_endpoint);
    const RawConnection garbled(ssh_endpoint);
    garbled.send_bytes("GET / HTTP/1.1\r\n\r\n");
    BOOST_TEST(silent.read_to_end().starts_with("SSH-2.0-"));
    BOOST_TEST(garbled.read_to_end().size() < 4096U);
    BOOST_TEST(RawConnection(web_endpoint).read_to_end() == "");
}

BOOST_AUTO_TEST_SUITE_END()
