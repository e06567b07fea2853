// A terminal, an ssh guest and a browser in one room.

#include <fmt/ranges.h>

#include "tests/browser/page_fixture.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

/// The line that starts so, up to its first wide gap.
std::string words_starting(const std::string& screen, std::string_view start) {
    const std::string line = line_starting(screen, start);
    return line.substr(0, line.find("  "));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(all_three_suite, WithBrowser)

BOOST_AUTO_TEST_CASE(they_edit_one_shared_diagram) {
    Tmux ann(*this,
             "hanji plan.hanji --share --listen 127.0.0.1:0 --ssh 127.0.0.1:0 --web --name ann",
             100, 30);
    ann.await_text("copies the next");
    const std::string link = words_starting(ann.screen(), "http://127.0.0.1:");
    const std::string ssh_line = words_starting(ann.screen(), "ssh -p ");
    const std::size_t user_start = ssh_line.rfind(' ') + 1;
    ssh_endpoint.port = static_cast<std::uint16_t>(std::stoi(ssh_line.substr(7)));
    Tmux cy(*this, fmt::format("{} {}", fmt::join(ssh(), " "), ssh_line.substr(user_start)));
    cy.await_text("What is your name?");
    cy.type("cy\r");
    const std::string listed = Process({"ssh-keygen", "-lf", "known_hosts"}, folder()).finish().out;
    BOOST_TEST(contains(ann.screen(), listed.substr(listed.find("SHA256:"), 50)));
    join("bob", link);

    ann.press({"Enter", "Down", "M-b"});
    ann.type("api");
    cy.await_text("api");
    cy.type("\x1b[<0;3;3M\x1b[<0;3;3m");
    cy.press({"C-n"});
    cy.type("db");
    await_canvas("db");
    ann.press({"Escape"});
    browser.drag({15, 2}, {40, 8});
    cy.await([](const std::string& screen) { return contains(lines_of(screen).at(8), "db"); });
    ann.await([](const std::string& screen) { return contains(lines_of(screen).at(8), "db"); });
    browser.press("z", Chromium::ctrl);
    cy.await([](const std::string& screen) { return contains(lines_of(screen).at(2), "db"); });

    ann.press({"C-q", "C-q"});
    ann.await_text("status 0");
    cy.await_text("hanji: the host has stopped sharing");
    BOOST_TEST(contains(cy.screen(), "api"));
    browser.await_text("#gate", "The host has stopped sharing");
    browser.click("#gate-other");
    browser.await_event("Browser.downloadProgress", "completed");
    BOOST_TEST(read("main.txt") == hanji({"export", "plan.hanji", "--trim"}));
}

BOOST_AUTO_TEST_CASE(the_guests_play_omok_while_a_terminal_watches) {
    const std::string room = serve_open();
    Tmux ann(*this, "hanji omok play " + room + " --name ann --watch --time 600");
    ann.await_text("Waiting for a player");
    Tmux cy(*this, fmt::format("{} -t test@127.0.0.1 edit --name cy", fmt::join(ssh(), " ")));
    cy.await_text("Sit down");
    cy.type("s");
    join("bob");
    await_canvas("Sit down");
    cy.await_text("Stand");
    browser.type("s");
    ann.await_text("'s turn");

    const bool bob_starts = contains(ann.screen(), "bob's turn");
    for (int move = 0; move < 9; ++move) {
        if ((move % 2 == 0) == bob_starts) {
            await_canvas("Your turn");
            browser.drag({4 + 2 * (move / 2), 2}, {4 + 2 * (move / 2), 2});
        } else {
            cy.await_text("Your turn");
            cy.press({"Right", "Enter"});
        }
    }
    const std::string result = fmt::format("{} wins with five in a row", bob_starts ? "bob" : "cy");
    ann.await_text(result);
    cy.await_text(result);
    await_canvas(result);
    BOOST_TEST(browser.errors() == "");
}

BOOST_AUTO_TEST_SUITE_END()
