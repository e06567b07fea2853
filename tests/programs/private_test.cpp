#include "tests/support/private_server.hpp"
#include "tests/support/raw_connection.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;
namespace fs = std::filesystem;

BOOST_FIXTURE_TEST_SUITE(private_suite, PrivateServer)

BOOST_AUTO_TEST_CASE(only_a_true_invite_gets_in) {
    Address wrong = must(Address::parse(owner));
    BOOST_TEST(contains(call({"export", wrong.text()}).err, "join it with an invite"));
    wrong.token = wrong.fingerprint;
    BOOST_TEST(contains(call({"export", wrong.invite()}).err, "the invite is wrong"));

    wrong = must(Address::parse(owner));
    wrong.fingerprint = std::string(24, 'A');
    const std::string error = call({"export", wrong.invite()}).err;
    BOOST_TEST(contains(error, "certificate is not the one in the invite"));
    BOOST_TEST(!contains(error, wrong.token));
    BOOST_TEST(contains(call({"export", owner.substr(0, 20) + owner.substr(21)}).err,
                        "the invite is damaged"));
}

BOOST_AUTO_TEST_CASE(invites_come_from_files_and_the_environment_and_outlast_a_restart) {
    hanji({"admin", owner, "invite", "viewer", "-o", "friend.invite"});
    crash_server();
    serve({"--private"});
    BOOST_TEST(hanji({"export", "@friend.invite"}) == "o\n");
    Process other_room({"HANJI_INVITE=" + owner, "hanji", "run", "--on", address.text()}, folder());
    BOOST_TEST(other_room.ask("seq") == "0");
    BOOST_TEST(hanji({"rooms", owner}) == "main\ntest\n");
    BOOST_TEST(hanji({"rooms", "@friend.invite"}) == "main\n");
}

BOOST_AUTO_TEST_CASE(no_token_is_kept_or_logged_and_secret_files_are_private) {
    const std::string guest = invite("editor");
    as("home", "gus", guest, "put 2 1 g");
    order("revoke", guest);
    std::string everything = server->errors();
    for (const auto& file : fs::directory_iterator(path("rooms")))
        everything += read(file.path().native());
    for (const std::string& secret : {owner, guest})
        BOOST_TEST(everything.find(must(Address::parse(secret)).token) == std::string::npos);
    for (const char* name : {"rooms/keyring", "rooms/certificate.pem", "home/hanji/identity"}) {
        BOOST_TEST((fs::status(path(name)).permissions() ==
                    (fs::perms::owner_read | fs::perms::owner_write)),
                   name);
    }
}

BOOST_AUTO_TEST_CASE(roles_are_enforced) {
    const std::string editor = invite("editor");
    const Finished viewer =
        as("v", "vi", invite("viewer"), "put 1 1 x\nundo\nsay hi\ninvite owner\nkick olga\nS");
    BOOST_TEST(viewer.out == "o  \n");
    BOOST_TEST(lines_of(viewer.err).size() == 5U);

    order("protect");
    const Finished guarded = as("e", "ed", editor,
                                "put 2 1 e\nundo\nredo\nclear\nnew 1 1\nI 1 1\nrestore 1\n"
                                "revert olga\nunprotect\nput 3 1 e\nundo mine\nS");
    BOOST_TEST(guarded.out == "oe \n");
    BOOST_TEST(lines_of(guarded.err).size() == 8U);

    order("lock");
    crash_server();
    serve({"--private"});
    BOOST_TEST(contains(as("e", "ed", editor, "put 3 1 e").err, "locked"));
    BOOST_TEST(script("put 3 1 o\nunlock\nunprotect", owner, "olga") == "");
    BOOST_TEST(as("e", "ed", editor, "undo\nS").out == "oe \n");
    BOOST_TEST(contains(as("e", "ed", editor + "2", "seq").err, "for another room"));
    BOOST_TEST(!has("rooms/main2.hanji"));
}

BOOST_AUTO_TEST_CASE(a_name_belongs_to_whoever_used_it_first) {
    const std::string shared = invite("editor");
    BOOST_TEST(as("a", "ann", shared, "put 2 1 a").status == 0);
    for (const char* name : {"ann", "ANN", "a\u200bnn", "olga", "referee"}) {
        BOOST_TEST(contains(as("b", name, shared, "undo mine").err, "belongs to somebody else"),
                   name);
    }
    BOOST_TEST(as("a", "ann", invite("editor"), "undo mine\nS").out == "o  \n");
    order("release", "ann");
    BOOST_TEST(as("b", "ann", shared, "seq").status == 0);
}

BOOST_AUTO_TEST_CASE(kicking_and_revoking_end_connections) {
    const std::string guest = invite("editor");
    for (const bool revokes : {false, true}) {
        const auto gus = bot(guest, "gus");
        gus->ask("seq");
        BOOST_TEST(order("invites") == "2\teditor\n");
        order(revokes ? "revoke" : "kick", revokes ? "2" : "gus");
        gus->write("put 1 1 x\n");
        BOOST_TEST(contains(gus->finish().err, revokes ? "revoked" : "removed you"));
    }
    BOOST_TEST(contains(call({"export", guest}).err, "revoked"));
    BOOST_TEST(hanji({"export", owner}) == "o\n");
}

BOOST_AUTO_TEST_CASE(a_large_room_crosses_tls_both_ways) {
    std::string lines = "new 600 600\n";
    for (int y = 1; y <= 600; y += 7)
        lines += fmt::format("colour {0}\nstroke 1 {1} 600 {2} x\n", y % 256, y, 600 - y);
    write("art.txt", lines);
    hanji({"run", "art.txt", "--on", owner});
    BOOST_TEST((script("S", owner) == hanji({"run"}, lines + "S")));
}

BOOST_AUTO_TEST_CASE(sharing_a_file_takes_one_command_on_each_side) {
    Tmux host(*this, "hanji plan.hanji --share --listen 127.0.0.1:0 --name ann", 120);
    host.await_text("hanji://");
    const std::string shown = line_starting(host.screen(), "hanji://");
    BOOST_TEST(contains(as("b", "ann", shown, "seq").err, "belongs to somebody else"));
    Tmux guest(*this, "hanji join " + shown + " --name bob");
    guest.await_text("bob ann");
    guest.type("zebra");
    host.await_text("zebra");
    host.press({"C-q", "C-q"});
    host.await_text("status 0");
    BOOST_TEST(contains(hanji({"log", "plan.hanji"}), "bob\tput 5 1 a"));
}

BOOST_AUTO_TEST_CASE(a_command_before_close_notify_runs_and_the_alert_is_answered) {
    const Address invite = must(Address::parse(owner));
    RawConnection raw(invite.server, invite.fingerprint);
    auto hello = RawConnection::hello("raw", "main");
    hello.mutable_hello()->set_token(invite.token);
    hello.mutable_hello()->set_identity("secret");
    raw.send(hello);
    raw.await(proto::ServerMessage::kSnapshot);
    const auto olga = bot(owner, "olga");

    raw.send_and_finish(RawConnection::first_command("put 2 1 r"));
    raw.read_to_end();
    BOOST_TEST(raw.has_got_close_notify());
    BOOST_TEST(olga->ask("put 3 1 o\nS") == "oro");
}

BOOST_AUTO_TEST_CASE(invites_outlast_a_renewal_and_another_key_is_warned_of) {
    const auto restart_with = [&](const std::string& certificate) {
        crash_server();
        serve({"--certificate", certificate});
        return server->errors();
    };
    const Finished renewed = Process({"openssl", "req", "-new", "-x509", "-subj", "/CN=renewed",
                                      "-key", "rooms/certificate.pem"},
                                     folder())
                                 .finish();
    write("renewed.pem", renewed.out + read("rooms/certificate.pem"));
    BOOST_TEST(contains(restart_with("renewed.pem"), "so that the invites hold"));
    BOOST_TEST(hanji({"export", owner}) == "o\n");

    write("other.pem", must(Certificate::generate_pem()));
    BOOST_TEST(contains(restart_with("other.pem"), "are void: 1"));
    BOOST_TEST(contains(restart_with("other.pem"), "are void: 1"));
    BOOST_TEST(!contains(restart_with("rooms/certificate.pem"), "void"));
    BOOST_TEST(hanji({"export", owner}) == "o\n");
}

BOOST_AUTO_TEST_SUITE_END()
