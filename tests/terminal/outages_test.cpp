#include <csignal>

#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

struct Outages : Programs {
    std::unique_ptr<Tmux> join(const std::string& room, const std::string& name = "ann") const {
        return std::make_unique<Tmux>(
            *this,
            fmt::format("sh -c 'echo $$ >{1}.pid; exec hanji join {0} --name {1}'", room, name),
            120);
    }

    void kill_editor(Tmux& terminal) const {
        ::kill(std::stoi(read("ann.pid")), SIGKILL);
        terminal.await_text("status 137");
    }

    /// Types while the server is down, and quits.
    void leave_unsent(const std::string& words) {
        const auto ann = join(address.text());
        ann->await_text(" saved");
        crash_server();
        ann->await_text("reconnecting");
        ann->press({"Down"});
        ann->type(words);
        ann->press({"C-q", "C-q"});
        ann->await_text("will be offered");
        ann->await_text("status 1");
    }

    static std::string invite_shown_by(Tmux& host) {
        host.await_text("hanji://");
        std::string invite = line_starting(host.screen(), "hanji://");
        host.press({"Enter"});
        return invite;
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(outages_suite, Outages)

BOOST_AUTO_TEST_CASE(the_screen_never_waits_for_a_stopped_server) {
    script("text 1 1 first", serve());
    const auto ann = join(address.text());
    const auto bob = join(address.text(), "bob");
    Tmux player(*this, "hanji replay " + address.text());
    ann->await_text(" saved");
    bob->await_text(" saved");
    player.await_text("1/1");
    server->signal(SIGSTOP);

    ann->press({"C-e"});
    ann->await_text("Waiting for the history");
    ann->type("q");
    ann->await_text("first");
    ann->press({"C-e"});
    ann->await_text("Waiting for the history");
    ann->press({"C-q"});
    ann->await_text("status 0");

    bob->press({"x", "C-e"});
    bob->await_text("Waiting for the history");
    ::kill(std::stoi(read("bob.pid")), SIGTERM);
    bob->await_text("will be offered");

    player.press({"End"});
    player.await_text("Waiting for the history");
    player.type("q");
    player.await_text("status 0");
}

BOOST_AUTO_TEST_CASE(unsent_edits_outlast_quitting_and_are_applied_once) {
    const std::string room = serve();
    leave_unsent("zebra");
    serve();
    for (const std::string answer : {"l", ""}) {
        const auto ann = join(room);
        ann->await_text("5 unsent edits");
        ann->type(answer + "\r");
        ann->await_text(" saved");
        BOOST_TEST((ann->screen().find("zebra") != std::string::npos) == answer.empty());
        ann->press({"C-q"});
        ann->await_text("status 0");
    }
    join(room)->await_text("zebra");
    BOOST_TEST(script("seq\nundo mine\nget 1 2", room) == "5\n \n");
}

BOOST_AUTO_TEST_CASE(a_kill_loses_no_edit_and_repeats_none_that_the_room_has) {
    const std::string room = serve();
    auto ann = join(room);
    ann->await_text(" saved");
    // These reach the server's socket, and it runs them once it goes on.
    server->signal(SIGSTOP);
    ann->type("abc");
    ann->await_text("abc");
    kill_editor(*ann);
    server->signal(SIGCONT);
    server->await_error("connection 1 left");

    ann = join(room);
    ann->await_text(" saved");
    crash_server();
    ann->press({"Down"});
    ann->type("de");
    ann->await_text("2 unsaved");
    kill_editor(*ann);
    serve();
    ann = join(room);
    ann->await_text("2 unsent edits");
    ann->type("a\r");
    ann->await_text(" saved");
    BOOST_TEST(hanji({"export", room}).starts_with("abc\nde\n"));
    BOOST_TEST(script("seq", room) == "5\n");
}

BOOST_AUTO_TEST_CASE(unsent_edits_become_a_picture_if_the_room_is_out_of_reach) {
    script("text 1 1 first", serve());
    leave_unsent("second");
    const auto ann = join(address.text());
    ann->await_text("Keep as a picture");
    ann->type("p\r");
    ann->await_text("status 1");
    BOOST_TEST(hanji({"export", "test-unsent.ansi"}).starts_with("first\nsecond\n"));
    join(serve())->await_text(" saved");
}

BOOST_AUTO_TEST_CASE(an_author_who_had_left_is_told_of_a_restored_backup) {
    const std::string room = serve();
    script("text 1 2 old", room, "bob");
    hanji({"fork", room, "backup.hanji"});
    auto ann = join(room);
    ann->await_text(" saved");
    ann->type("new");
    ann->press({"C-q"});
    ann->await_text("status 0");
    const auto cy = join(room, "cy");
    cy->await_text("new");

    crash_server();
    hanji({"restore", "backup.hanji", "rooms/test.hanji"});
    serve();
    join(room)->await_text("edits of yours");
    join(room)->await_text("old");
    cy->await_text("on the clipboard");
    cy->press({"Enter", "C-v", "Enter"});
    cy->await_text("new");
}

BOOST_AUTO_TEST_CASE(a_guest_sees_the_hosts_file_and_keeps_a_copy_when_the_host_leaves) {
    write("logo.txt", "logo\n");
    Tmux host(*this, "hanji logo.txt --share --listen 127.0.0.1:0 --name host", 120);
    const auto guest = join(invite_shown_by(host));
    guest->await_text("logo.txt");
    guest->await_text(" saved");
    guest->type("L");
    guest->await_text("modified");
    host.await_text("Logo");
    host.press({"C-s"});
    guest->await_text(" saved");

    host.press({"C-q"});
    host.await_text("Guests here: 1");
    host.press({"C-q"});
    guest->await_text("The host has stopped sharing");
    guest->press({"Enter", "C-s", "Enter"});
    guest->await_text("wrote logo-copy.ansi");
    BOOST_TEST(hanji({"export", "logo-copy.ansi"}).starts_with("Logo\n"));
}

BOOST_AUTO_TEST_CASE(a_guests_edits_wait_for_a_host_who_shares_again) {
    const std::string share =
        "sh -c 'echo $$ >host.pid; exec hanji plan.hanji --share --listen 127.0.0.1:0 --name host'";
    Tmux first(*this, share, 120);
    auto guest = join(invite_shown_by(first));
    guest->await_text("plan.hanji");
    ::kill(std::stoi(read("host.pid")), SIGKILL);
    guest->await_text("reconnecting");
    guest->type("idea");
    guest->press({"C-q", "C-q"});
    guest->await_text("status 1");

    Tmux second(*this, share, 120);
    guest = join(invite_shown_by(second));
    guest->await_text("4 unsent edits");
    guest->press({"Enter"});
    second.await_text("idea");
}

BOOST_AUTO_TEST_CASE(a_box_that_was_drawn_offline_goes_at_once) {
    const std::string room = serve();
    const auto ann = join(room);
    ann->await_text(" saved");
    crash_server();
    ann->await_text("reconnecting");
    ann->press({"M-b", "Right", "Right", "Down", "Enter"});
    ann->await_text("1 unsaved");
    ann->press({"C-z"});
    ann->await_no_text("┌");
    serve();
    ann->await_text(" saved");
    BOOST_TEST(script("get 1 1\nredo mine\nget 1 1", room) == " \n┌\n");
}

BOOST_AUTO_TEST_CASE(a_file_that_is_started_afresh_raises_no_alarm) {
    Tmux terminal(*this, "hanji a.hanji; rm a.hanji; hanji a.hanji --size 70x9");
    terminal.await_text("saved");
    terminal.type("old");
    terminal.await([](const std::string& screen) {
        return contains(screen, "old") && contains(screen, "saved");
    });
    terminal.press({"C-q"});
    terminal.await_text("70x9");
    terminal.type("fresh");
    terminal.await_text("fresh");
}

BOOST_AUTO_TEST_SUITE_END()
