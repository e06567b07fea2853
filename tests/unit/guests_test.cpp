#include <random>

#include <boost/json.hpp>

#include "client/guest/admission.hpp"
#include "client/web/page_files.hpp"
#include "client/web/page_input.hpp"
#include "client/web/page_output.hpp"
#include "client/web/page_setup.hpp"
#include "client/web/site.hpp"
#include "common/formats/sgr.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;

BOOST_AUTO_TEST_SUITE(guests_suite)

BOOST_AUTO_TEST_CASE(a_change_of_style_leads_to_that_style) {
    std::mt19937 random(1);
    const std::array colours = {Colour(), Colour::indexed(1), Colour::indexed(9),
                                Colour::indexed(200), Colour(Rgb{1, 2, 3})};
    Style style;
    for (int round = 0; round < 2000; ++round) {
        const Style next{colours[random() % 5], colours[random() % 5],
                         static_cast<std::uint8_t>(random() % 3)};
        const std::string sequence = sgr_change(style, next);
        std::string_view rest = sequence;
        Losses losses;
        apply_sgr(take_escape(rest), style, {}, losses);
        BOOST_TEST_REQUIRE((style == next), sequence.substr(1));
    }
}

BOOST_AUTO_TEST_CASE(a_page_gets_runs_of_what_changed) {
    web::PageWriter writer;
    const auto message_for = [&](const Surface& frame, std::string_view title) {
        boost::json::object message;
        writer.show(frame, {{"title", title}}, message);
        return boost::json::serialize(message);
    };
    Surface frame({12, 1});
    frame.write({}, "ab한글e\u0301f");
    BOOST_TEST(message_for(frame, "one") ==
               R"({"size":[12,1],"cells":[[0,0,0,0,0,1,"ab"],[2,0,0,0,0,2,"한글"],[6,0,0,0,0,1,["e)"
               "\u0301"
               R"("]],[7,0,0,0,0,1,"f"]],"title":"one","cursor":null})");
    BOOST_TEST(message_for(frame, "one") == "{}");
    frame.write({3, 0}, "x");
    BOOST_TEST(message_for(frame, "two") == R"({"cells":[[2,0,0,0,0,1," x"]],"title":"two"})");
}

BOOST_AUTO_TEST_CASE(malformed_messages_are_refused) {
    for (const char* message :
         {"", "{}", "[]", "[1]", R"(["bogus"])", R"(["size",1])", R"(["size",1.5,2])",
          R"(["size",99999,2])", R"(["mouse","hover",1,1,"left"])",
          R"(["hello","","short","ann",80,24])", "[\"text\",\"\xff\"]"})
        BOOST_TEST(!web::parse_page_input(message), message);
    BOOST_TEST(!web::parse_page_input(std::string(100'000, '[')));
    // Control characters in a text are no shortcuts.
    const auto typed =
        std::get<web::input::Events>(must(web::parse_page_input(R"(["text","a\u0011\u009b한"])")));
    BOOST_TEST((typed == web::input::Events{KeyPress{'a'}, KeyPress{U'한'}}));
}

BOOST_AUTO_TEST_CASE(every_action_has_a_key_that_browsers_pass_on) {
    const editor::Keymap& keymap = web::page_keymap();
    for (const char* key :
         {"Ctrl-T", "Ctrl-W", "Ctrl-N", "Ctrl-Q", "Ctrl-L", "Ctrl-R", "F5", "F11", "F12"})
        BOOST_TEST(keymap.action_of(KeyPress::parse(key).value()) == nullptr, key);
    for (const editor::ActionGroup& group : editor::action_groups()) {
        for (const editor::Action& action : group.actions)
            BOOST_TEST((keymap.is_withheld(action.name) || !keymap.keys_of(action.name).empty()),
                       action.name);
    }
}

BOOST_AUTO_TEST_CASE(the_page_is_under_100_kb) {
    std::size_t bytes = boost::json::serialize(web::page_setup()).size();
    for (const web::PageFile& file : web::page_files()) bytes += file.content.size();
    BOOST_TEST(bytes < 100'000U);
}

BOOST_AUTO_TEST_CASE(a_site_knows_its_own_names) {
    const web::Site site{.url = must(web::PublicUrl::parse("https://Draw.example:8443")),
                         .host_names = {"box"}};
    for (const char* host : {"localhost:1", "10.0.0.5", "[::1]:7439", "BOX:7439", "draw.example"})
        BOOST_TEST(site.answers_to(host), host);
    for (const char* host :
         {"", "evil.example", "10.0.0.5.evil.example", "localhost.evil.example", "evil@localhost"})
        BOOST_TEST(!site.answers_to(host), host);
    BOOST_TEST(site.is_own_origin("https://draw.example:8443", "127.0.0.1:7439"));
    BOOST_TEST(!site.is_own_origin("https://draw.example", "127.0.0.1:7439"));
    // Only a proxy is believed.
    BOOST_TEST(site.sender("192.0.2.1", "10.0.0.1") == "192.0.2.1");
    for (const char* url :
         {"draw.example", "ftp://draw.example", "https://a@draw.example", "https:///x"})
        BOOST_TEST(fails_with(web::PublicUrl::parse(url), "write https://"));
}

BOOST_AUTO_TEST_CASE(places_are_counted_and_failures_forgotten) {
    using guest::Admission;
    Admission admission(100);
    std::vector<Admission::Place> places;
    while (auto place = admission.arrive("crowded")) places.push_back(std::move(place));
    BOOST_TEST(places.size() == Admission::max_arrivals_from_origin);
    while (auto place = admission.arrive("")) places.push_back(std::move(place));
    BOOST_TEST(places.size() == 100U);
    places.clear();
    BOOST_TEST((admission.arrive("crowded") != nullptr));

    const Time start = time_from_ms(1'000'000);
    for (int count = 0; count < Admission::max_failures; ++count)
        admission.note_failure("wrong", start);
    BOOST_TEST(fails_with(admission.admit("wrong", start), "too many wrong invites"));
    BOOST_TEST(admission.admit("right", start).has_value());
    BOOST_TEST(admission.admit("wrong", start + Admission::failure_window).has_value());
}

BOOST_AUTO_TEST_SUITE_END()
