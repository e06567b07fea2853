#include "common/canvas/plain_text.hpp"
#include "common/formats/text_form.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;
using namespace std::string_literals;

BOOST_FIXTURE_TEST_SUITE(text_files_suite, Pictures)

BOOST_AUTO_TEST_CASE(text_reads_alike_however_it_was_saved_and_is_saved_so_again) {
    const std::string text = "┌─┐ é\n\n└─┘\n";
    for (const Encoding encoding :
         {Encoding::utf8, Encoding::utf16_little, Encoding::utf16_big, Encoding::cp437}) {
        for (const char* line_end : {"\n", "\r\n", "\r"}) {
            const std::string bytes =
                encode_text(text, {encoding, encoding != Encoding::cp437, line_end});
            const Picture picture = must(try_read(bytes, "A.TXT"));
            BOOST_TEST(plain_text(picture.canvas) == text);
            BOOST_TEST(write(picture, "txt") == text);
            BOOST_TEST(write(picture, "txt", {.in_place = true}) == bytes);
        }
    }
}

BOOST_AUTO_TEST_CASE(encodings_are_told_from_their_bytes) {
    BOOST_TEST(rows_of(read("\xFF\xFEh\0\x3D\xD8\0\xDE"s, "a")) == "h😀");
    BOOST_TEST(rows_of(read("h\0i\0\n\0"s, "a")) == "hi");
    BOOST_TEST(warnings() == "");
    BOOST_TEST(rows_of(read("\xC9\xCD\xBB\x1A", "a")) == "╔═╗");
    BOOST_TEST(contains(warnings(), "read as CP437"));
    BOOST_TEST(rows_of(read("\xC4\xB0", "a", {.encoding = Encoding::cp437})) == "─░");
    BOOST_TEST(rows_of(read("───────────\xFF", "a")) == "───────────\uFFFD");
    BOOST_TEST(contains(warnings(), "at 12,1"));
    BOOST_TEST(
        fails_with(try_read("\xFE\xD8\xFF\xE0\0\x10JUNK and more of it"s, "a.dat"), "not text"));
}

BOOST_AUTO_TEST_CASE(a_picture_in_utf16_without_a_mark_is_read_in_its_byte_order) {
    for (const std::string text :
         {"┌──────────────────┐\n│ 한글 and a label │\n└──────────────────┘\n",
          "A title\n────────────────────\n", "████████████████\n░░░░\n"}) {
        for (const Encoding encoding : {Encoding::utf16_little, Encoding::utf16_big})
            BOOST_TEST(plain_text(read(to_utf16(text, encoding), "a.txt")) == text);
    }
    BOOST_TEST(to_utf16("a😀", Encoding::utf16_big) == "\0a\xD8\x3D\xDE\x00"s);
}

BOOST_AUTO_TEST_CASE(tabs_go_to_their_stops_and_controls_are_named) {
    BOOST_TEST(rows_of(read("한\tb\a\u202Ec", "a.txt")) == "한      bc");
    BOOST_TEST(contains(warnings(), "invisible characters are left out, at 10,1 (U+0007)"));
}

BOOST_AUTO_TEST_CASE(every_kind_of_colour_is_read) {
    const Canvas canvas = read(
        "\x1b[38;5;196;48;5;0mR\x1b[0;1;31;104mb\x1b[22;39;48;2;1;2;3mt\x1b[m\x1b[38:2::4:5:6;4:3mc"
        "\x1b]8;;https://example.org\x1b\\\x1b[?25l\x1b(B\x1b[58;5;1;24md",
        "a.ans");
    BOOST_TEST(rows_of(canvas) == "Rbtcd");
    BOOST_TEST(style_at(canvas, {0, 0}) == "196 on black");
    BOOST_TEST(style_at(canvas, {1, 0}) == "red on bright-blue 1");
    BOOST_TEST(style_at(canvas, {2, 0}) == "default on #010203");
    BOOST_TEST(style_at(canvas, {3, 0}) == "#040506 on default 8");
    BOOST_TEST(style_at(canvas, {4, 0}) == "#040506 on default");
    BOOST_TEST(warnings() == "links, titles and images in escape sequences are left out, at 5,1");
    BOOST_TEST(style_at(read("\x1b[5;44m█", "a", {.ice_colours = true}), {}) ==
               "default on bright-blue");
}

BOOST_AUTO_TEST_CASE(what_a_terminal_would_show_otherwise_is_named) {
    read("\x1b[2J \x1b[2Jone", "a");
    BOOST_TEST(warnings() == "");
    for (const auto& [text, warning] : {std::pair{"one\x1b[2Jtwo", "pages before the last"},
                                        {"\x1b[8msecret", "hidden text"},
                                        {"\x1b(0lqk", "line-drawing"}}) {
        read(text, "a");
        BOOST_TEST(contains(warnings(), warning));
    }
}

BOOST_AUTO_TEST_CASE(a_terminal_waits_before_it_wraps) {
    BOOST_TEST(rows_of(read("ab\nc한", "a.ansi", {.width = 2})) == "ab|c |한");
    BOOST_TEST(rows_of(read("10%\x1b[m\r9\x1b[K\n\x1b[3Gx", "a")) == "9  |  x");
}

BOOST_AUTO_TEST_CASE(cells_and_rows_shift_and_repeat_as_ecma_48_says) {
    const auto cases = std::to_array<std::pair<const char*, const char*>>({
        {"AB\x1b[2D\x1b[1@C", "CAB\n"},
        {"[=\x1b[4b]", "[=====]\n"},
        {"ABCD\x1b[2G\x1b[2P", "AD\n"},
        {"ABCD\x1b[2G\x1b[2X", "A  D\n"},
        {"a\r\nb\x1b[Lc", "a\nc\nb\n"},
        {"a\r\nb\r\nc\x1b[A\x1b[M", "a\nc\n\n"},
        {"a\r\nb\x1b[S", "b\n\n"},
        {"a\x1b[2T", "\n\na\n"},
        {"a\r\nb\x1bMc", "ac\nb\n"},
        {"a\x1bMb", " b\na\n"},
        {"a\033Db\033Ec", "a\n b\nc\n"},
        {"a\x1b[2ab\x1b[2`c\x1b[ed\x1b[Ie\x1b[2Zf", "ac b\nf d     e\n"},
    });
    for (const char* format : {"ansi", "ans"}) {
        for (const auto& [text, shown] : cases)
            BOOST_TEST(plain_text(read(text, "a", {.format = format})) == shown,
                       format << ' ' << shown);
        BOOST_TEST(warnings() == "");
        const Canvas reset = read("\x1b[31mold\033cn", "a", {.format = format});
        BOOST_TEST(plain_text(reset) == "n\n");
        BOOST_TEST(style_at(reset, {}) == "default on default");
        BOOST_TEST(contains(warnings(), "pages before the last"));
    }
    BOOST_TEST(rows_of(read("abc\x1b[G\x1b[@\x1b[4Gx\x1b[3b", "a", {.width = 3})) == " ab|xxx|x  ");
    std::string repeating = "x";
    for (int time = 0; time < 30; ++time) repeating += "\x1b[H\x1b[999999b";
    BOOST_TEST(fails_with(try_read(repeating, "a", {.width = 1000}), "repeats too many"));
}

BOOST_AUTO_TEST_CASE(a_few_bytes_cannot_ask_for_a_huge_picture) {
    BOOST_TEST(fails_with(try_read("\x1b[99999999999;9Hx", "a"), "too large"));
    BOOST_TEST(fails_with(try_read("\x1b[30000;30000Hx", "a"), "too large"));
    BOOST_TEST(read("a\x1b[999;999H\x1b[6n", "a").size() == Size(1, 1));
    std::string erasing = "\x1b[8000;8000Hx\x1b[H";
    for (int time = 0; time < 10; ++time) erasing += "\x1b[J";
    BOOST_TEST(fails_with(try_read(erasing, "a"), "erases more than"));
}

BOOST_AUTO_TEST_CASE(text_export_cuts_trailing_blanks_and_names_lost_colours) {
    BOOST_TEST(write({drawn("new 6 3\ncolour red\ntext 2 1 \"한 b\"")}, "txt") == " 한 b\n\n\n");
    BOOST_TEST(warnings() == "colours and attributes are left out, at 2,1 5,1");
}

BOOST_AUTO_TEST_CASE(ansi_export_ends_every_row_without_colour) {
    BOOST_TEST(
        write({drawn("new 3 2\ncolour 196 #010203\ntext 2 1 ab\ncolour bright-red\nput 1 2 c")},
              "ansi") == " \x1b[0;38;5;196;48;2;1;2;3mab\x1b[0m\n\x1b[0;91mc\x1b[0m\n");
}

BOOST_AUTO_TEST_CASE(ascii_keeps_the_columns) {
    const Picture picture{drawn("new 8 3\nbox 1 1 5 3 round\narrow 5 2 8 2\ntext 2 2 é한")};
    BOOST_TEST(write(picture, "txt", {.ascii_only = true}) == "+---+\n|e??+-->\n+---+\n");
    BOOST_TEST(warnings() ==
               "accents are left out, at 2,2 (é)\nglyphs outside ASCII become ?, at 3,2 (한)");
}

BOOST_AUTO_TEST_CASE(every_export_gives_a_glyph_of_several_characters_its_columns) {
    const Picture picture{drawn("new 6 1\ntext 1 1 किता|")};
    BOOST_TEST(write(picture, "txt", {.ascii_only = true}) == "????|\n");
    BOOST_TEST(contains(write(picture, "html"), "<u>कि</u><u>ता</u>|"));
    BOOST_TEST(contains(write(picture, "svg"), ">कि<"));
    BOOST_TEST(write({drawn("new 3 1\ntext 1 1 ▶️|")}, "txt", {.ascii_only = true}) == "> |\n");
    BOOST_TEST(write({drawn("new 5 1\ntext 1 1 ◇─◇─▷")}, "txt", {.ascii_only = true}) == "+-+->\n");
}

BOOST_AUTO_TEST_CASE(text_stays_text_in_markup) {
    const Picture picture =
        described(drawn("new 20 2\ntext 1 1 \"</pre><b>&lt;\\n````\""), {.title = "</title>"});
    BOOST_TEST(write(picture, "md") == "`````text\n</pre><b>&lt;\n````\n`````\n");
    for (const char* format : {"html", "svg"}) {
        const std::string page = write(picture, format);
        BOOST_TEST(contains(page, "&lt;/pre&gt;&lt;b&gt;&amp;lt;"));
        BOOST_TEST(contains(page, "<title>&lt;/title&gt;</title>"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
