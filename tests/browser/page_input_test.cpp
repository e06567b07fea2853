#include "tests/browser/page_fixture.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(page_input_suite, WithBrowser)

BOOST_AUTO_TEST_CASE(hangul_is_composed_at_the_cursor_and_sent_once) {
    const std::string room = serve_open();
    join("bob");
    const auto compose = [&](std::initializer_list<const char*> stages) {
        for (const char* text : stages)
            browser.call("Input.imeSetComposition",
                         {{"text", text}, {"selectionStart", 1}, {"selectionEnd", 1}});
    };
    compose({"ㅎ", "하", "한"});
    BOOST_TEST(browser.evaluate("composing.textContent") == "한");
    browser.call("Input.insertText", {{"text", "한"}});
    compose({"ㄱ", "그", "글"});
    // A click ends the syllable where it was begun.
    browser.drag({0, 2}, {0, 2});
    browser.call("Input.insertText", {{"text", "👩‍🚀!"}});
    await_saved("!");
    BOOST_TEST(hanji({"export", room, "--trim"}) == "한글\n\n👩‍🚀!\n");
    BOOST_TEST(script("find \"!\"", room) == "3\t3\n");
}

BOOST_AUTO_TEST_CASE(a_vowel_sign_takes_the_column_that_a_terminal_gives_it) {
    const std::string room = serve_open();
    join("bob");
    browser.call("Input.insertText", {{"text", "किताबน้ำｶﾞ!"}});
    await_saved("किताबน้ำｶﾞ!");
    BOOST_TEST(script("find \"!\"", room) == "10\t1\n");
}

BOOST_AUTO_TEST_CASE(after_the_chat_button_words_go_to_the_chat) {
    serve_open();
    join("bob");
    browser.click("#open-chat");
    browser.type("hello");
    BOOST_TEST(browser.evaluate("words.value") == "hello");
}

BOOST_AUTO_TEST_CASE(copy_and_paste_use_the_systems_clipboard) {
    const std::string room = serve_open();
    script("colour red\ntext 1 1 \"red\"", room);
    join("bob");
    browser.drag({0, 0}, {2, 0});
    browser.press("c", Chromium::ctrl);
    browser.await("(await navigator.clipboard.readText()) === 'red'");

    browser.drag({0, 2}, {0, 2});
    browser.press("v", Chromium::ctrl, "KeyV", "paste");
    browser.await_text("#offers", "Drop");
    browser.press("Enter");
    browser.evaluate("navigator.clipboard.writeText('from\\r\\nelsewhere')");
    browser.drag({0, 4}, {0, 4});
    browser.press("v", Chromium::ctrl, "KeyV", "paste");
    await_saved("elsewhere");
    BOOST_TEST(hanji({"export", room, "--trim", "--format", "ansi"}) ==
               "\x1b[0;31mred\x1b[0m\n\n\x1b[0;31mred\x1b[0m\n\nfrom\nelsewhere\n");
}

BOOST_AUTO_TEST_CASE(a_mac_has_cmd_and_option) {
    serve_open();
    browser.call("Emulation.setUserAgentOverride",
                 {{"userAgent", "Macintosh"}, {"platform", "MacIntel"}});
    join("bob");
    browser.type("word");
    await_canvas("word");
    browser.press("z", Chromium::meta, "KeyZ");
    await_no_canvas("word");
    browser.press("z", Chromium::meta | Chromium::shift, "KeyZ");
    await_canvas("word");
    browser.press("∫", Chromium::alt, "KeyB");
    browser.await("document.querySelector('[name=Box]').ariaPressed === 'true'");
    BOOST_TEST(browser.evaluate("document.querySelector('header [data-use=undo-mine]').title") ==
               "Undo (⌘Z)");
}

BOOST_AUTO_TEST_CASE(the_browser_keeps_its_own_keys) {
    serve_open();
    join("bob");
    const auto is_taken = [&](std::string_view fields) {
        return browser.evaluate(fmt::format(
                   "!typing.dispatchEvent(new KeyboardEvent('keydown', {{cancelable: true, {}}}))",
                   fields)) == "true";
    };
    for (const char* key : {"t", "w", "n", "q", "l", "r", "Tab", "PageDown"})
        BOOST_TEST(!is_taken(fmt::format("ctrlKey: true, key: '{}'", key)), key);
    for (const char* key : {"F5", "F11", "F12"})
        BOOST_TEST(!is_taken(fmt::format("key: '{}'", key)), key);
    BOOST_TEST(!is_taken("ctrlKey: true, altKey: true, modifierAltGraph: true, key: '|'"));
    // With a Korean layout.
    BOOST_TEST(is_taken("ctrlKey: true, key: 'ㅋ', code: 'KeyZ'"));
    BOOST_TEST(is_taken("ctrlKey: true, key: '='"));
    BOOST_TEST(browser.evaluate("zoom.textContent") == "111%");
}

BOOST_AUTO_TEST_CASE(a_phone_draws_pans_pinches_and_types) {
    const std::string room = serve_open();
    script("text 60 2 \"far away\"\ntext 1 1 \"near\"", room);
    browser.call("Emulation.setDeviceMetricsOverride",
                 {{"width", 390}, {"height", 780}, {"deviceScaleFactor", 3}, {"mobile", true}});
    browser.call("Emulation.setTouchEmulationEnabled", {{"enabled", true}, {"maxTouchPoints", 2}});
    join("bob");
    BOOST_TEST(browser.evaluate("document.activeElement === typing") == "false");
    browser.click("button[name=Box]");
    browser.touch("touchStart", {browser.pixel_of({2, 4})});
    browser.touch("touchMove", {browser.pixel_of({12, 6})});
    browser.touch("touchEnd", {});
    await_canvas("┌─────────┐");

    browser.click("#keyboard");
    browser.call("Input.insertText", {{"text", "tapx"}});
    // A phone's Backspace comes with no key, only as a deletion.
    browser.press("Unidentified", 0, "", "deleteBackward");
    await_saved(" tap ");
    const std::string before = hanji({"export", room});

    browser.touch("touchStart", {{340, 300}, {340, 400}});
    for (const int x : {240, 140, 40}) browser.touch("touchMove", {{x, 300}, {x, 400}});
    browser.touch("touchEnd", {});
    await_canvas("far away");
    browser.touch("touchStart", {{200, 300}, {200, 400}});
    browser.touch("touchMove", {{200, 250}, {200, 450}});
    browser.touch("touchEnd", {});
    browser.await("zoom.textContent === '200%'");
    BOOST_TEST(hanji({"export", room}) == before);
    BOOST_TEST(browser.evaluate("document.documentElement.scrollWidth") == "390");
}

BOOST_AUTO_TEST_SUITE_END()
