#include "client/terminal/terminal_writer.hpp"

#include "client/terminal/wide_ambiguous.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;

namespace {

Surface frame_with(std::string_view text, const Style& style = {}) {
    Surface frame({200, 2});
    frame.write({}, text, style);
    return frame;
}

/// What a terminal gets for the frame, after an empty one.
std::string bytes_for(const Surface& frame, const TerminalVariables& variables = {}) {
    TerminalWriter writer(traits_of(variables));
    writer.show(Surface(frame.size()));
    return writer.show(frame);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(terminal_writer_suite)

BOOST_AUTO_TEST_CASE(a_terminal_gets_only_what_changed) {
    TerminalWriter writer({});
    writer.show(frame_with("unchanged"));
    BOOST_TEST(writer.show(frame_with("unchanged   x")) == "\x1b[3Cx");
    BOOST_TEST(writer.show(frame_with("unchanged   x")) == "");
}

BOOST_AUTO_TEST_CASE(colours_are_as_exact_as_the_terminal_can_show_them) {
    const auto orange_on = [](const TerminalVariables& variables) {
        return bytes_for(frame_with("x", {Colour(Rgb::from_hex(0xFF8020))}), variables);
    };
    const std::string exact = "\x1b[1;1H\x1b[38;2;255;128;32mx";
    BOOST_TEST(orange_on({{"TERM", "xterm-ghostty"}}) == exact);
    BOOST_TEST(orange_on({{"TERM", "screen"}, {"COLORTERM", "truecolor"}}) == exact);
    BOOST_TEST(orange_on({{"TERM", "unheard-of"}}) == "\x1b[1;1H\x1b[38;5;208mx");
    BOOST_TEST(orange_on({{"TERM", "linux"}}) == "\x1b[1;1H\x1b[33mx");
    BOOST_TEST(orange_on({{"COLORTERM", "24bit"}, {"NO_COLOR", "1"}}) == "\x1b[1;1Hx");
}

BOOST_AUTO_TEST_CASE(keys_are_asked_for_on_the_other_screen_and_given_back) {
    TerminalWriter writer({});
    const std::string first = writer.show(frame_with(""));
    BOOST_TEST(contains(first, "\x1b[?1036s\x1b[?1036h"));
    BOOST_TEST(contains(first.substr(first.find("\x1b[?1049h")), "\x1b[>5u"));
    const std::string last = writer.release();
    BOOST_TEST(contains(last.substr(0, last.find("\x1b[?1049l")), "\x1b[<u\x1b[?1036r"));
    BOOST_TEST(writer.release() == "");
    BOOST_TEST(writer.show(frame_with("")) == first);

    TerminalWriter console(traits_of({{"TERM", "linux"}}));
    BOOST_TEST(!contains(console.show(frame_with("")), "\x1b[>"));
    BOOST_TEST(console.serve({.clipboard = "words"}) == "");
}

BOOST_AUTO_TEST_CASE(a_large_frame_is_shown_all_at_once) {
    const std::string bytes = bytes_for(frame_with(std::string(200, 'x')));
    BOOST_TEST(bytes.starts_with("\x1b[?2026h"));
    BOOST_TEST(bytes.ends_with("x\x1b[?2026l"));
}

BOOST_AUTO_TEST_CASE(a_glyph_of_doubtful_width_cannot_shift_its_row) {
    BOOST_TEST(bytes_for(frame_with("a─☂b👩‍🚀c")) ==
               "\x1b[1;1Ha─☂\x1b[1;4Hb\x1b[2X👩‍🚀\x1b[1;7Hc ");
    Surface stored({3, 1});
    stored.put({}, Cell(must(Glyph::from_stored("कि", /*wide=*/false))));
    BOOST_TEST(bytes_for(stored) == "\x1b[1;1Hक\x1b[1;2H ");
}

BOOST_AUTO_TEST_CASE(where_ambiguous_glyphs_are_wide_every_cell_keeps_its_column) {
    Surface frame({16, 1});
    frame.write({}, "┌─▶é█한①②① │");
    fit_to_wide_ambiguous(frame);
    BOOST_TEST(frame.row_text(0) == "+->e 한??①|    ");
    BOOST_TEST(frame.at({4, 0}).style().has(Style::reverse));
    BOOST_TEST(frame.at({11, 0}).glyph().is('|'));

    TerminalWriter writer(traits_of({{"HANJI_AMBIGUOUS_WIDTH", "2"}}));
    BOOST_TEST(contains(writer.show(frame_with("┌─┐")), "+-+"));
    writer.serve({.switches_ambiguous_width = true});
    BOOST_TEST(contains(writer.show(frame_with("┌─┐")), "┌─┐"));
}

BOOST_AUTO_TEST_SUITE_END()
