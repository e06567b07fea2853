#include "client/input/decoder.hpp"
#include "common/base/overloaded.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;

namespace {

std::string names_of(const std::vector<InputEvent>& events) {
    constexpr std::array actions = {"press", "drag", "release", "wheel"};
    const Overloaded name{
        [](KeyPress press) { return press.name(); },
        [&](const Mouse& mouse) {
            const Point point =
                mouse.action == Mouse::Action::wheel ? mouse.direction : mouse.place;
            return fmt::format("{}:{},{}", actions.at(static_cast<std::size_t>(mouse.action)),
                               point.x, point.y);
        },
        [](const Paste& paste) {
            return paste.too_long ? "too-long" : fmt::format("<{}>", paste.text);
        }};
    std::string names;
    for (const InputEvent& event : events) names += std::visit(name, event) + ' ';
    return names;
}

/// Checks that the bytes give the same events whole and one at a time.
std::string decoded(std::string_view bytes) {
    InputDecoder decoder;
    std::string split;
    for (const char& byte : bytes) split += names_of(decoder.feed({&byte, 1}));
    BOOST_TEST(split == names_of(InputDecoder().feed(bytes)));
    return split;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(input_suite)

BOOST_AUTO_TEST_CASE(keys) {
    BOOST_TEST(decoded("a한\r\x7f\x1a\t") == "a 한 Enter Backspace Ctrl-Z Tab ");
    BOOST_TEST(decoded("\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D\x1b[3~") ==
               "Up Down Shift-Right Ctrl-Left Delete ");
    BOOST_TEST(decoded("\x1bz\x1bU\x1b\x1b[A") == "Alt-Z Alt-Shift-U Alt-Up ");
    BOOST_TEST(decoded("\x1bOP\x1b[[E\x1b[21~\x1b[122;5u") == "F1 F5 F10 Ctrl-Z ");
}

BOOST_AUTO_TEST_CASE(the_keypad_types) {
    std::string application_mode;
    for (const char letter : std::string_view("jklmnopqrstuvwxyXM"))
        application_mode += fmt::format("\x1bO{}", letter);
    BOOST_TEST(decoded(application_mode) == "* + , - . / 0 1 2 3 4 5 6 7 8 9 = Enter ");
    BOOST_TEST(
        decoded("\x1b[57399;129u\x1b[57408u\x1b[57413u\x1b[57414u\x1b[57417;2u\x1b[57426u") ==
        "0 9 + Enter Shift-Left Delete ");
}

BOOST_AUTO_TEST_CASE(keys_of_kittys_protocol) {
    BOOST_TEST(decoded("\x1b[27u\x1b[98;3u\x1b[122:90;6u\x1b[48:41;4u\x1b[91;3u\x1b[9;2u") ==
               "Esc Alt-B Ctrl-Shift-Z Alt-) Alt-[ Shift-Tab ");
    // With Caps Lock and Num Lock, and in a Russian layout.
    BOOST_TEST(decoded("\x1b[122;197u\x1b[1;129A\x1b[1103::122;5u\x1b[1085:1053:121;4u") ==
               "Ctrl-Z Up Ctrl-Z Alt-Shift-Y ");
    BOOST_TEST(decoded("\x1b[127;2u\x1b[13;2u\x1b[91;5u\x1b[104;5u\x1b[47;5u\x1f") ==
               "Backspace Enter Esc Backspace Ctrl-/ Ctrl-/ ");
    // A release, Cmd-C, Caps Lock by itself, and the answer to a question.
    BOOST_TEST(decoded("\x1b[97;1:3u\x1b[99;9u\x1b[57358u\x1b[?5u") == "");
}

BOOST_AUTO_TEST_CASE(the_mouse_reaches_any_column) {
    BOOST_TEST(decoded("\x1b[<0;250;3M\x1b[<32;251;3M\x1b[<0;251;3m\x1b[<65;1;1M\x1b[M !\"") ==
               "press:249,2 drag:250,2 release:250,2 wheel:0,1 press:0,1 ");
}

BOOST_AUTO_TEST_CASE(what_is_unknown_or_broken_types_nothing) {
    BOOST_TEST(decoded("\x1b[?62;4c\x1b[99~\xff\xc2\x9b"
                       "a") == "a ");
}

BOOST_AUTO_TEST_CASE(a_lone_escape_is_the_key_within_a_moment) {
    InputDecoder decoder;
    BOOST_TEST(decoder.feed("\x1b").empty());
    BOOST_TEST(decoder.time_to_wait().value_or(Duration::max()).count() < 100);
    BOOST_TEST(names_of(decoder.give_up()) == "Esc ");
    BOOST_TEST(!decoder.time_to_wait().has_value());
}

BOOST_AUTO_TEST_CASE(a_paste_is_text_whatever_it_holds) {
    BOOST_TEST(decoded("\x1b[200~a\x11\x1b[A\rb\x1b[201~c") == "<a\x11\x1b[A\rb> c ");
    const std::string huge =
        "\x1b[200~" + std::string(InputDecoder::max_paste_bytes + 1, 'x') + "\x1b[201~y";
    BOOST_TEST(names_of(InputDecoder().feed(huge)) == "too-long y ");
}

BOOST_AUTO_TEST_CASE(terminfo_adds_sequences) {
    InputDecoder decoder({{"\x1b[d", KeyPress{key::left, modifier::shift}}});
    BOOST_TEST(names_of(decoder.feed("\x1b[d")) == "Shift-Left ");
}

BOOST_AUTO_TEST_SUITE_END()
