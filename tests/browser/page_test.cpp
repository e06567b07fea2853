#include "common/secure/certificate.hpp"
#include "tests/browser/page_fixture.hpp"
#include "tests/support/proxy.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(page_suite, WithBrowser)

BOOST_AUTO_TEST_CASE(a_guest_draws_moves_a_box_and_undoes) {
    const std::string room = serve_open();
    script("node 1 2 \"api\"\nnode 20 2 \"db\"\nconnect \"api\" \"db\"", room);
    join("bob");
    await_canvas("►│ db │");
    browser.drag({21, 2}, {31, 2});
    await_saved("─────────────────────►│ db │");

    browser.click("button[name=Box]");
    browser.drag({0, 6}, {12, 8});
    browser.type("cache");
    await_saved("cache");
    BOOST_TEST(
        contains(script("shapes", room), R"("x":1,"y":7,"width":13,"height":3,"label":"cache")"));
    BOOST_TEST(contains(hanji({"log", room}), "\tbob\tnudge"));
    browser.press("z", Chromium::ctrl);
    await_no_canvas("cache");
    browser.press("Z", Chromium::ctrl | Chromium::shift);
    await_canvas("cache");

    browser.click("button[name=Text]");
    browser.drag({2, 2}, {2, 2});
    browser.await_text("#offers", "Delete");
    browser.click("#offers button:last-child");
    await_no_canvas("api");
    BOOST_TEST(browser.errors() == "");
    BOOST_TEST(browser.evaluate("performance.getEntriesByType('resource').every((each) => "
                                "each.name.startsWith(location.origin))") == "true");
}

BOOST_AUTO_TEST_CASE(markup_in_names_chat_and_cells_stays_text) {
    const std::string room = serve_open();
    const std::string markup = "<img src=x onerror=alert(1)>";
    const auto other = bot(room, markup);
    other->ask(fmt::format("text 1 5 \"{0}\"\nsay \"{0}\"\nseq", markup));
    join("bob");
    browser.press("C", Chromium::alt | Chromium::shift);
    browser.await("document.activeElement === words");
    browser.type("hi");
    browser.press("Enter");
    browser.await_text("#chat", "bobhi");
    for (const char* place : {"#chat", "#people", "canvas"}) browser.await_text(place, markup);
    BOOST_TEST(browser.evaluate(
                   "document.querySelectorAll('#side img, #faces img, canvas img').length") == "0");
    BOOST_TEST(
        contains(browser.evaluate(
                     "(() => { try { chat.innerHTML = 'x'; } catch (error) { return error; } })()"),
                 "TrustedHTML"));
}

BOOST_AUTO_TEST_CASE(it_comes_back_as_the_same_person) {
    serve_private();
    join("bob", "test#" + token("editor"));
    browser.drag({4, 2}, {4, 2});
    browser.type("one");
    await_saved("one");

    gateway.reset();
    browser.await_text("#banner", "You are cut off");
    browser.type("lost");
    start_gateway(owner);
    browser.await("banner.hidden");
    browser.type("two");
    await_saved("onetwo");
    browser.press("z", Chromium::ctrl);
    browser.press("z", Chromium::ctrl);
    await_no_canvas("one");

    browser.press("C", Chromium::alt | Chromium::shift);
    browser.await("document.activeElement === words");
    gateway.reset();
    browser.await_text("#banner", "You are cut off");
    start_gateway(owner);
    browser.await("banner.hidden");
    BOOST_TEST(browser.evaluate("document.activeElement.id") == "words");
    browser.press("Escape");

    crash_server();
    browser.await_text("#banner", "The server is out of reach");
    browser.type("kept");
    browser.await_text("#saved", "4 unsaved");
    serve({"--private"});
    browser.await("banner.hidden && saved.textContent === 'saved'");
    BOOST_TEST(contains(hanji({"export", owner}), "kept"));
}

BOOST_AUTO_TEST_CASE(a_silent_link_is_noticed) {
    serve_open();
    Proxy proxy({web_endpoint});
    url = fmt::format("http://{}/", proxy.address().server.text());
    join("bob");
    proxy.go_silent();
    browser.type("x");
    browser.await_text("#banner", "You are cut off");
    browser.await("banner.hidden");
    browser.type("back");
    await_saved("back");
}

BOOST_AUTO_TEST_CASE(a_taken_name_a_kick_and_a_missing_invite_are_explained) {
    serve_private();
    browser.open(url + "test");
    browser.await_text("#gate", "you need an invite");
    browser.click("#gate-answer");
    browser.call("Input.insertText", {{"text", lines_of(hanji({"admin", owner, "invite"})).at(0)}});
    browser.press("Enter");
    browser.await_event("Page.loadEventFired");
    browser.await_text("#gate", "What is your name?");
    browser.type("Olga");
    browser.press("Enter");
    browser.await_text("#gate", "The name Olga belongs to somebody else");
    browser.type("bob");
    browser.press("Enter");
    browser.await("!gate.open");

    hanji({"admin", owner, "kick", "bob"});
    browser.await_text("#gate", "An owner has removed you");
    BOOST_TEST(browser.evaluate("gate.open && banner.hidden") == "true");
}

BOOST_AUTO_TEST_CASE(downloads_are_the_rooms_exports) {
    const std::string room = serve_open();
    script("node 3 2 \"한글\"", room);
    browser.call(
        "Emulation.setEmulatedMedia",
        {{"features", boost::json::array(1, boost::json::object{{"name", "prefers-color-scheme"},
                                                                {"value", "dark"}})}});
    join("bob");
    for (const std::string format : {"txt", "svg", "png"}) {
        browser.click("[popovertarget=downloads]");
        browser.click(fmt::format("[data-download={}]", format));
        browser.await_event("Browser.downloadProgress", "completed");
    }
    BOOST_TEST(read("test.txt") == hanji({"export", room, "--trim"}));
    BOOST_TEST(read("test.svg") ==
               hanji({"export", room, "--trim", "--format", "svg", "--theme", "dark"}));
    BOOST_TEST((read("test.png") == hanji({"export", room, "--trim", "--format", "png", "--scale",
                                           "2", "--theme", "dark"})));
}

BOOST_AUTO_TEST_CASE(lines_and_blocks_have_no_seams_at_any_density) {
    const std::string room = serve_open();
    script("colour #123456\ntext 3 3 \"──┼──┬──\"\ntext 3 5 \"████\\n████\"", room);
    join("bob");
    await_canvas("████");
    // The colours in a rectangle of cells, and how many different columns of pixels it has.
    browser.evaluate(R"(window.look = (x, y, columns, rows) => {
        const cell = Math.round(parseFloat(sheet.style.getPropertyValue("--cell")) * devicePixelRatio);
        const { data, width, height } = document.querySelector("canvas").getContext("2d")
            .getImageData(x * cell, 2 * y * cell, columns * cell, 2 * rows * cell);
        const pixels = [...new Uint32Array(data.buffer)].map((pixel) => pixel.toString(16));
        const column = (at) => Array.from({ length: height }, (_, row) => pixels[row * width + at]).join();
        return [...new Set(pixels)].sort() + " " + new Set(Array.from({ length: width }, (_, at) => column(at))).size;
    })");
    for (const double density : {1.0, 1.25, 2.0, 2.625}) {
        browser.call("Emulation.setDeviceMetricsOverride",
                     {{"width", 900 + static_cast<int>(8 * density)},
                      {"height", 600},
                      {"deviceScaleFactor", density},
                      {"mobile", false}});
        browser.await(fmt::format(
            "Math.abs(document.querySelector('canvas').width / "
            "document.querySelector('canvas').getBoundingClientRect().width - {}) < 0.001",
            density));
        browser.await("look(2, 4, 4, 2) === 'ff563412 1'");
        BOOST_TEST(browser.evaluate("look(2, 2, 8, 1)") == "ff563412,ffffffff 3");
    }
    browser.click("[popovertarget=menu]");
    browser.click("#theme");
    BOOST_TEST(browser.evaluate("look(20, 10, 2, 2)") == "ff181514 1");
}

BOOST_AUTO_TEST_CASE(it_works_over_https) {
    write("page.pem", must(Certificate::generate_pem(Certificate::KeyKind::p256)));
    serve_open({"--certificate", "page.pem"});
    BOOST_TEST(url.starts_with("https://"));
    BOOST_TEST(browser.call("Page.navigate", {{"url", url}}).at("errorText").as_string() ==
               "net::ERR_CERT_AUTHORITY_INVALID");
    browser.await_event("Page.loadEventFired");
    browser.call("Security.setIgnoreCertificateErrors", {{"ignore", true}});
    join("bob");
    browser.type("secure");
    await_saved("secure");
}

BOOST_AUTO_TEST_SUITE_END()
