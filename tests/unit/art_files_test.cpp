// The bytes here are written from the formats' specifications, not by the writers under test.

#include "common/canvas/plain_text.hpp"
#include "common/formats/bytes.hpp"
#include "common/formats/gzip.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;
using namespace std::string_literals;

namespace {

/// A record whose file size and line count are wrong.
std::string sauce(char data, char file_type, char columns, char flags = 0, char comments = 0) {
    return fmt::format("SAUCE00{:35}{:20}{:20}19960101", "Title", "Me", "Us") + "\1\0\0\0"s + data +
           file_type + columns + "\0\x63\0\0\0\0\0"s + comments + flags + std::string(22, '\0');
}

std::string xbin_header(char width, char height, char flags) {
    return "XBIN\x1A"s + width + '\0' + height + '\0' + '\1' + flags;
}

std::string dur(int version, const char* colours, const char* frames) {
    return gzip(fmt::format(
        R"({{"DurMovie":{{"formatVersion":{},"colorFormat":"{}","sizeX":2,"sizeY":1,"frames":[{}]}}}})",
        version, colours, frames));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(art_files_suite, Pictures)

BOOST_AUTO_TEST_CASE(sauce_is_trusted_for_its_width_but_not_its_size) {
    const std::string comment = fmt::format("COMNT{:64}", "Hello");
    for (const std::string& end : {""s, "\x1A"s, "\x1A\x1A"s}) {
        const Picture picture =
            must(try_read("abcde" + end + comment + sauce(1, 1, 2, 0, 1), "a.what"));
        BOOST_TEST(rows_of(picture.canvas) == "ab|cd|e ");
        BOOST_TEST(picture.sauce->credits() == "Title by Me / Us");
        BOOST_TEST(picture.sauce->comments == std::vector{"Hello"s});
    }
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(written_sauce_keeps_the_credits_and_leaves_out_the_end_byte) {
    const Picture picture = must(try_read("abc\x1A" + sauce(1, 1, 4), "a.ans"));
    const std::string bytes = write(picture, "ans");
    BOOST_TEST(bytes.substr(0, 6) == "abc\r\n\x1A");
    BOOST_TEST(bytes.substr(6, 90) == sauce(1, 1, 4).substr(0, 90));
    BOOST_TEST(little_endian(bytes.substr(96, 4)) == 5U);
    write(picture, "bmp");
    BOOST_TEST(contains(warnings(), "no place for the credits: Title by Me / Us"));
}

BOOST_AUTO_TEST_CASE(art_wraps_at_once_and_its_low_bytes_are_glyphs) {
    BOOST_TEST(rows_of(read("ab\r\n\3\x0E", "A.ANS", {.width = 2})) == "ab|  |♥♫");
    BOOST_TEST(rows_of(read("x\x1b[2J\x1b[2;2Ha\x1b[s\x1b[A\x1b[9Db\x1b[u\x1b[0Cc", "a.ans",
                            {.width = 5})) == "b    | a c ");
    BOOST_TEST(
        write({drawn("new 80 2\nrow 1 a")}, "ans").starts_with(std::string(80, 'a') + "\r\n\x1A"));
    const std::string narrow = write({drawn("new 2 2\ntext 1 1 \"ab\\nc\"")}, "ans");
    for (const int width : {2, 80})
        BOOST_TEST(plain_text(read(narrow, "a", {.width = width})) == "ab\nc\n");
    BOOST_TEST(write({drawn("new 80 2\nrow 1 a")}, "ansi") == std::string(80, 'a') + "\n\n");
}

BOOST_AUTO_TEST_CASE(blinking_is_a_bright_background_only_with_ice_colours) {
    const std::string art =
        "\x1b[1;5;31;44m\xDB\x1b[0;7;32m\xDB\x1b[0m\x1b[1;1;2;3t\x1b[0;4;5;6t\xDB";
    BOOST_TEST(style_at(read(art, "a"), {0, 0}) == "bright-red on blue 16");
    const Canvas ice = read(art + sauce(1, 1, 80, 1), "a");
    BOOST_TEST(style_at(ice, {0, 0}) == "bright-red on bright-blue");
    BOOST_TEST(style_at(ice, {1, 0}) == "black on green");
    BOOST_TEST(style_at(ice, {2, 0}) == "#010203 on #040506");
}

BOOST_AUTO_TEST_CASE(glyphs_that_are_control_bytes_are_kept_or_named) {
    const Picture picture{drawn("new 8 1\ntext 1 1 ○◙♪→←한")};
    BOOST_TEST(plain_text(read(write(picture, "ans"), "a")) == "???????\n");
    BOOST_TEST(contains(warnings(), "at 1,1 (○) 2,1 (◙) 3,1 (♪) 4,1 (→) 5,1 (←)"));
    BOOST_TEST(plain_text(read(write(picture, "xb"), "a")) == "○◙♪→←??\n");
    BOOST_TEST(warnings() == "glyphs outside CP437 become ?, at 6,1 (한)");
}

BOOST_AUTO_TEST_CASE(bin_takes_its_width_from_sauce_and_swaps_red_and_blue) {
    const Canvas canvas = read(
        "a\x14"
        "b\x07"
        "c\x07"
        "d\x1A"
        "\x1A" +
            sauce(5, 1, 0),
        "a.ans");
    BOOST_TEST(rows_of(canvas) == "ab|cd");
    BOOST_TEST(style_at(canvas, {0, 0}) == "red on blue");
    BOOST_TEST(style_at(canvas, {1, 1}) == "bright-green on blue");
    BOOST_TEST(read(std::string(640, 'p'), "A.BIN").size() == Size(160, 2));
    BOOST_TEST(contains(warnings(), "--width"));
    BOOST_TEST(fails_with(try_read("a\7b", "a.bin"), "cut short"));
}

BOOST_AUTO_TEST_CASE(xbin_has_four_kinds_of_run_and_a_palette) {
    std::string palette(48, '\0');
    palette.replace(3, 3, "\x3F\x20\x01");
    const std::string bytes = xbin_header(4, 2, 5) + palette +
                              "\1a\1b\2"
                              "\x41"
                              "c\1\2"
                              "\x81\1de"
                              "\xC1"
                              "f\1";
    const Canvas canvas = read(bytes, "a.txt");
    BOOST_TEST(rows_of(canvas) == "abcc|deff");
    BOOST_TEST(style_at(canvas, {2, 0}) == "#ff8204 on default");
    BOOST_TEST(style_at(canvas, {3, 0}) == "#000000 on default");
    for (std::size_t size = 5; size < bytes.size(); ++size)
        BOOST_TEST(fails_with(try_read(bytes.substr(0, size), "a.xb"), "cut short"));
    BOOST_TEST(fails_with(try_read("XBIN\x1A\xFF\xFF\xFF\xFF\x10\4", "a"), "too large"));
}

BOOST_AUTO_TEST_CASE(an_embedded_font_is_kept_in_xbin_and_named_elsewhere) {
    const std::string font = std::string(255, '\1') + '\0';
    const Picture picture = must(try_read(xbin_header(2, 1, 2) + font + " \7\0\7"s, "a"));
    BOOST_TEST(rows_of(picture.canvas) == "␠␀");
    Picture wider = picture;
    wider.canvas.resize({3, 1});
    const Picture again = must(try_read(write(wider, "xb"), "a"));
    BOOST_TEST(again.font == font);
    BOOST_TEST(rows_of(again.canvas) == "␠␀\u00A0");
    BOOST_TEST(warnings() == "");
    write(picture, "ans");
    BOOST_TEST(contains(warnings(), "embedded font"));
}

BOOST_AUTO_TEST_CASE(true_colour_in_xbin_is_named) {
    write({drawn("new 2 1\ncolour #010203\nput 2 1 a")}, "xb");
    BOOST_TEST(contains(warnings(), "nearest in it, at 2,1"));
}

BOOST_AUTO_TEST_CASE(rexpaint_goes_by_columns_and_magenta_is_transparent) {
    const auto layer = [](std::string_view glyphs) {
        std::string bytes = "\2\0\0\0\2\0\0\0"s;
        for (const char glyph : glyphs)
            bytes += glyph + "\0\0\0\1\2\3"s + (glyph == '.' ? "\xFF\0\xFF"s : "\4\5\6");
        return bytes;
    };
    const std::string bytes = "\xFF\xFF\xFF\xFF\2\0\0\0"s + layer("abcd") + layer("...x");
    const Canvas canvas = read(gzip(bytes), "a");
    BOOST_TEST(rows_of(canvas) == "ac|bx");
    BOOST_TEST(style_at(canvas, {0, 0}) == "#010203 on #040506");
    BOOST_TEST(contains(warnings(), "2 layers"));
    BOOST_TEST(fails_with(try_read(gzip(bytes.substr(0, 70)), "a"), "layer 2: it is cut short"));
    BOOST_TEST(fails_with(try_read(gzip(bytes).substr(0, 30), "a.xp"), "cut short"));
}

BOOST_AUTO_TEST_CASE(durdraw_gives_the_chosen_frame) {
    const char* frames = R"({"contents":["ab"],"colorMap":[[[5,1]],[[8,0]]]},
                            {"contents":["cd"],"colorMap":[[[196,0]],[[4,0]]]})";
    const Canvas first = read(dur(7, "16", frames), "a");
    BOOST_TEST(style_at(first, {0, 0}) == "red on blue");
    BOOST_TEST(style_at(first, {1, 0}) == "default on default");
    BOOST_TEST(contains(warnings(), "of its 2 frames, all but frame 1 are left out"));
    const Canvas second = read(dur(7, "256", frames), "a", {.frame = 2});
    BOOST_TEST(rows_of(second) == "cd");
    BOOST_TEST(style_at(second, {0, 0}) == "196 on default");
    BOOST_TEST(fails_with(try_read(dur(7, "16", frames), "a", {.frame = 3}), "no frame 3"));
    BOOST_TEST(fails_with(try_read(dur(7, "16", R"({"contents":["ab"]})"), "a"), "cell 1,1"));
    BOOST_TEST(fails_with(try_read(dur(7, "16", "]"), "a"), "JSON breaks at byte"));
}

BOOST_AUTO_TEST_CASE(a_file_saved_in_place_keeps_what_is_not_in_its_cells) {
    const auto saved = [&](const std::string& bytes, const char* name) {
        const Picture picture = must(try_read(bytes, name));
        return write(picture, must(detect_format(bytes, name, {}))->name, {.in_place = true});
    };
    std::string palette;
    for (char part = 0; part < 48; ++part) palette += part;
    BOOST_TEST(saved(xbin_header(1, 1, 1) + palette + "a\x9C", "a").substr(10) ==
               '\5' + palette + "\0a\x9C"s);

    const std::string sprite = "\xFF\xFF\xFF\xFF\1\0\0\0\1\0\0\0\1\0\0\0@\0\0\0\1\2\3\xFF\0\xFF"s;
    BOOST_TEST(must(gunzip(saved(gzip(sprite), "a"))) == sprite);

    const char* movie =
        R"({"DurMovie":{"sizeX":1,"sizeY":1,"framerate":24,"frames":[{"contents":["a"],"colorMap":[[[8,0]]]}]}})";
    BOOST_TEST(contains(must(gunzip(saved(movie, "a"))), "\"framerate\":24"));
    BOOST_TEST(saved("\xB0 a\nb\n", "a.nfo") == "\xB0 a\nb\n");
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(art_is_in_its_code_page_unless_it_is_unicode) {
    BOOST_TEST(plain_text(read("\xDB\xB2\xB1 hi", "a.ans")) == "█▓▒ hi\n");
    BOOST_TEST(plain_text(read("\xDB\xB2\xDB\xB2\xDB", "a.ans")) == "█▓█▓█\n");
    BOOST_TEST(plain_text(read("Привет café\x1A" + sauce(1, 1, 80), "a.ans")) == "Привет café\n");
}

BOOST_AUTO_TEST_CASE(art_is_never_written_so_that_it_passes_for_unicode) {
    for (const std::string glyphs : {"├░", "█▓ hi █░", "\u00A0■", "■\u00A0", "∩╗┐"}) {
        const std::string bytes =
            write({drawn("text 1 1 \"" + glyphs + '"')}, "ans", {.in_place = true});
        BOOST_TEST(plain_text(read(bytes, "a.ans")).starts_with(glyphs), glyphs);
    }
}

BOOST_AUTO_TEST_CASE(a_format_that_only_looks_like_ours_is_refused_by_name) {
    BOOST_TEST(fails_with(detect_format("@X0Fhi" + sauce(1, 4, 80), "a.ans", {}), "PCBoard"));
    BOOST_TEST(fails_with(detect_format("\x18TUNDRA24", "a", {}), "TundraDraw"));
}

BOOST_AUTO_TEST_CASE(a_gzip_bomb_is_refused) {
    const std::string bomb = gzip(std::string(max_gunzipped_bytes + 1, '\xFF'));
    BOOST_TEST(fails_with(try_read(bomb, "a"), "unpacks to more than"));
}

BOOST_AUTO_TEST_CASE(content_counts_before_the_name_and_a_flag_before_both) {
    BOOST_TEST(must(detect_format("\x1b[31m\xDB", "a.xb", {}))->name == "ans");
    BOOST_TEST(must(detect_format("\x1b[31m█", "a.ans", {}))->name == "ansi");
    BOOST_TEST(must(detect_format("plain", "FILE_ID.DIZ", {}))->name == "ans");
    BOOST_TEST(must(detect_format("XBIN\x1A", "a.xb", {.format = "txt"}))->name == "txt");
    BOOST_TEST(fails_with(try_read("plain", "a.xb"), "does not start as an XBin"));
}

BOOST_AUTO_TEST_SUITE_END()
