#include <csignal>
#include <random>

#include <boost/json/array.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include "client/editor/keymap.hpp"
#include "tests/support/gateway.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/web_client.hpp"

using namespace hanji;

namespace {

boost::json::array random_message(std::mt19937& random) {
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto any_of = [&](std::initializer_list<const char*> words) {
        return words.begin()[random() % words.size()];
    };
    // Now and then far outside any screen.
    const auto coordinate = [&] { return below(20) == 0 ? below(65'536) - 32'768 : below(30) - 1; };
    const editor::ActionGroup& group =
        editor::action_groups()[random() % editor::action_groups().size()];
    const std::string_view action = group.actions[random() % group.actions.size()].name;
    switch (below(12)) {
        case 0: return {"size", coordinate(), coordinate()};
        case 1: return {"scroll", coordinate(), coordinate(), coordinate(), coordinate()};
        case 2: return {"text", any_of({"a", "한", "é", " ", "q"})};
        case 3: return {"paste", any_of({"two\nlines", "graph LR\na-->b", "\x1b[31m"})};
        case 4: return {"download", any_of({"txt", "svg", "gif", ""}), "dark"};
        case 5:
            return {"use",
                    any_of({"Box", "Delete", "Drop", "Tidy", "history 1 1", "show", "new 40 12"})};
        case 6:
        case 7: return {"use", action == "quit" ? "help" : action};
        case 8:
        case 9:
            return {"key",
                    any_of({"Enter", "Esc", "Tab", "Backspace", "Left", "Shift-Down", "Home"})};
        default:
            return {"mouse", any_of({"press", "drag", "release"}), below(30) - 1, below(30) - 1,
                    any_of({"left", "right"})};
    }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(web_suite, WithGateway)

BOOST_AUTO_TEST_CASE(a_picture_is_live_and_has_an_etag) {
    const std::string room = serve_open();
    script("node 2 2 \"zebra\"", room);
    for (const std::string format : {"txt", "svg", "png"})
        BOOST_TEST((fetch(web_endpoint, "/test." + format).body ==
                    hanji({"export", room, "--format", format})),
                   format);
    const HttpReply vector = fetch(web_endpoint, "/Test.svg?trim&vector&theme=auto&cachebuster=1");
    BOOST_TEST(vector.body ==
               hanji({"export", room, "--format", "svg", "--trim", "--vector", "--theme", "auto"}));
    BOOST_TEST(vector.headers.at("Content-Type") == "image/svg+xml");
    BOOST_TEST(contains(vector.headers.at("Content-Security-Policy"), "sandbox"));

    const Headers known = {
        {"If-None-Match", "W/" + fetch(web_endpoint, "/test.txt").headers.at("ETag")}};
    script("say \"this changes no cell\"", room);
    BOOST_TEST(fetch(web_endpoint, "/test.txt", known).status == 304U);
    script("put 1 1 x", room);
    BOOST_TEST(fetch(web_endpoint, "/test.txt", known).body.starts_with("x\n"));

    BOOST_TEST(contains(fetch(web_endpoint, "/test.png?scale=99").body, "expected 1 to 16"));
    for (const char* target : {"/absent.txt", "/test.html", "/test.hanji", "/../rooms/test.hanji",
                               "/assets/../test.txt", "/assets/%2e%2e/key", "/a/b"})
        BOOST_TEST(fetch(web_endpoint, target).status == 404U, target);
}

BOOST_AUTO_TEST_CASE(a_private_picture_takes_only_a_viewers_token) {
    serve_private();
    const std::string viewer = token("viewer");
    BOOST_TEST(fetch(web_endpoint, "/test.txt?trim&token=" + viewer).body == "o\n");
    for (const std::string& other :
         {std::string(), token("editor"), token("owner"), must(Address::parse(owner)).token})
        BOOST_TEST(fetch(web_endpoint, "/test.txt?token=" + other).status == 403U);
    hanji({"admin", owner, "revoke", "2"});
    BOOST_TEST(fetch(web_endpoint, "/test.txt?token=" + viewer).status == 403U);
    BOOST_TEST(!contains(gateway->errors(), viewer));
}

BOOST_AUTO_TEST_CASE(other_sites_and_names_are_refused) {
    serve_open();
    BOOST_TEST(contains(fetch(web_endpoint, "/test").headers.at("Content-Security-Policy"),
                        "default-src 'none'; script-src 'self';"));
    BOOST_TEST(fetch(web_endpoint, "/test.txt", {{"Host", "rebound.example:80"}}).status == 421U);
    for (const char* origin : {"http://evil.example", "null", "", "http://127.0.0.1:1"})
        BOOST_CHECK_THROW(PageClient(web_endpoint, "test", {{"Origin", origin}}), std::exception);
    BOOST_CHECK_THROW(
        PageClient(web_endpoint, "test",
                   {{"Origin", "http://rebound.example"}, {"Host", "rebound.example"}}),
        std::exception);
}

BOOST_AUTO_TEST_CASE(a_server_without_invites_stays_on_this_machine) {
    const std::string room = serve();
    const std::vector<Words> refused = {
        {"--ssh", "0.0.0.0:0"},
        {"--ssh", "127.0.0.1:0", "--web", "0.0.0.0:0"},
        {"--web", "127.0.0.1:0", "--url", "https://draw.example", "--behind-proxy"}};
    for (Words words : refused) {
        words.insert(words.begin(), {"gateway", room});
        BOOST_TEST(contains(call(words).err, "needs a server with invites"));
    }
    BOOST_TEST(contains(call({"gateway", room}).err, "give --ssh"));
    BOOST_TEST(call({"plan.hanji", "--web"}).status == 2);
    BOOST_TEST(contains(call({"--share", "--web", "plan.hanji"}).err, "has no port"));
    server.reset();
    serve({"--private"});
    BOOST_TEST(
        contains(call({"gateway", room, "--web", "127.0.0.1:0"}).err, "this server is private"));
}

BOOST_AUTO_TEST_CASE(behind_a_proxy_failures_count_against_the_sender) {
    serve_private();
    start_gateway(owner, {"--behind-proxy", "--url", "https://Draw.example:443/hanji"});
    BOOST_TEST(url == "https://draw.example/hanji/");
    const std::string viewer = token("viewer");
    const auto status_for = [&](const std::string& given, const std::string& senders) {
        return fetch(web_endpoint, "/test.txt?token=" + given,
                     {{"Host", "draw.example"}, {"X-Forwarded-For", senders}})
            .status;
    };
    for (int attempt = 0; attempt < 20; ++attempt)
        BOOST_TEST(status_for(std::string(24, 'x'), fmt::format("10.0.0.{}, 192.0.2.1", attempt)) ==
                   403U);
    BOOST_TEST(status_for(viewer, "192.0.2.1") == 503U);
    BOOST_TEST(status_for(viewer, "192.0.2.2") == 200U);
    PageClient(web_endpoint, "test", {{"Origin", "https://draw.example"}}).join("bob", viewer);
}

BOOST_AUTO_TEST_CASE(roles_and_revoking_reach_a_page) {
    serve_private();
    PageClient viewer(web_endpoint, "test");
    viewer.say_hello("vic", token("viewer"));
    BOOST_TEST(viewer.await("viewOnly") == "true");
    viewer.send({"text", "x"});
    viewer.await("message", "viewing only");
    hanji({"admin", owner, "revoke", "2"});
    BOOST_TEST(
        contains(viewer.await("ended"), R"("your invite has been revoked","mayPass":false)"));
    viewer.await_end();
    BOOST_TEST(hanji({"export", owner, "--trim"}) == "o\n");
}

BOOST_AUTO_TEST_CASE(a_revoked_invite_is_not_taken_for_a_taken_name) {
    serve_private();
    PageClient page(web_endpoint, "test");
    page.say_hello("", token("editor"));
    page.await("askName");
    hanji({"admin", owner, "revoke", "2"});
    page.send({"name", "bob"});
    BOOST_TEST(contains(page.await("ended"), "has been revoked"));
}

BOOST_AUTO_TEST_CASE(a_server_that_hangs_up_may_come_back) {
    serve_open();
    crash_server();
    const Descriptor listener = listen_on(address.server, 1);
    PageClient page(web_endpoint, "test");
    page.say_hello("bob");
    await_readable(listener.get());
    ::close(::accept(listener.get(), nullptr, nullptr));
    BOOST_TEST(contains(page.await("ended"), R"("mayPass":true)"));
}

BOOST_AUTO_TEST_CASE(edits_that_a_stopping_gateway_loses_are_counted) {
    serve_open();
    PageClient page(web_endpoint, "test");
    page.join("bob");
    crash_server();
    page.send({"text", "lost"});
    page.await("saved", "4 unsaved");
    gateway->signal(SIGTERM);
    BOOST_TEST(contains(page.await("ended"), R"("unsaved":4)"));
    page.await_end();
    BOOST_TEST(contains(gateway->finish().err, "may not have been saved: 4"));
}

BOOST_AUTO_TEST_CASE(guests_screens_and_messages_have_limits) {
    serve_open({"--max-guests", "1"});
    PageClient first(web_endpoint, "test");
    first.say_hello("ann", "", {30'000, 30'000});
    BOOST_TEST(first.await("size") == "[500,200]");
    PageClient second(web_endpoint, "test");
    second.say_hello("bob");
    BOOST_TEST(contains(second.await("ended"), "the gateway is full"));
    BOOST_TEST(contains(over_ssh("test", {"run"}).err, "the gateway is full"));

    first.send({"paste", std::string(300'000, 'x')});
    first.await("message", "256 KiB");
    first.send({"paste", std::string(1'100'000, 'x')});
    first.await_end();
    PageClient rude(web_endpoint, "test");
    rude.send({"key", "x"});
    rude.await_end();
}

BOOST_AUTO_TEST_CASE(random_input_harms_nothing) {
    const std::string room = serve_open();
    script("node 2 2 \"a\"\nnode 20 6 \"b\"\nconnect \"a\" \"b\"", room);
    const unsigned seeds = seed_count(3);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        std::mt19937 random(seed);
        PageClient one(web_endpoint, "test");
        PageClient other(web_endpoint, "test");
        one.join("one");
        other.join("other");
        for (int count = 0; count < 400; ++count)
            (random() % 2 == 0 ? one : other).send(random_message(random));
        // One leaves in the midst of it. The other asks something whose answer comes after the
        // rest.
        other.send({"say", "\x1b"});
        other.await("failed", "control");
    }
    BOOST_TEST(gateway->stop().status == 0);
    BOOST_TEST(call({"replay", room, "--verify"}).status == 0);
}

BOOST_AUTO_TEST_CASE(edits_outlast_a_page_that_closes_while_the_server_is_away) {
    const std::string room = serve_open();
    {
        PageClient page(web_endpoint, "test");
        page.join("bob");
        crash_server();
        page.send({"text", "kept"});
        page.await("saved", "4 unsaved");
    }
    gateway->await_error("leaves test");
    serve();
    Client watcher = connect("watcher", {{.reports = every_entry}});
    while (watcher.view().seq < 4)
        BOOST_TEST_REQUIRE(!must(watcher.wait_for_events(std::chrono::minutes(1))).empty());
    BOOST_TEST(hanji({"export", room, "--trim"}) == "kept\n");
}

BOOST_AUTO_TEST_CASE(a_stalled_guest_skips_frames_and_delays_nobody) {
    const std::string room = serve_open();
    constexpr Size screen{500, 200};
    script("new 500 200", room);
    PageClient stalled(web_endpoint, "test");
    stalled.join("stalled", "", screen);
    const Process frozen(ssh_as("test", {"-tt", "edit --name frozen"}), folder());
    gateway->await_error("frozen from 127.0.0.1 joins");
    frozen.signal(SIGSTOP);

    // Each frame has 300 KB, so these are far more than any socket holds.
    constexpr int frames = 60;
    PageClient lively(web_endpoint, "test");
    lively.join("lively", "", screen);
    for (int frame = 0; frame < frames; ++frame) {
        const std::string glyph = frame + 1 == frames ? "▓" : frame % 2 == 0 ? "░" : "▒";
        lively.send({"use", "rect 1 1 500 200 " + glyph});
        lively.await("cells", glyph);
    }
    int received = 0;
    while (!contains(stalled.await("cells"), "▓")) ++received;
    BOOST_TEST(received < frames / 2);
    BOOST_TEST(gateway->stop().status == 0);
}

BOOST_AUTO_TEST_SUITE_END()
