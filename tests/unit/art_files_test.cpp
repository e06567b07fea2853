// The bytes here are written from the formats' specifications, not by the writers under test.

#include "common/canvas/plain_text.hpp"
#include "common/formats/bytes.hpp"
#include "common/raster/typeface.hpp"
#include "tests/support/art_bytes.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;
using namespace std::string_literals;

BOOST_FIXTURE_TEST_SUITE(art_files_suite, Pictures)

BOOST_AUTO_TEST_CASE(sauce_is_trusted_for_its_width_but_not_its_size) {
    const std::string comment = fmt::format("COMNT{:64}", "Hello");
    for (const std::string& end : {""s, "\x1A"s, "\x1A\x1A"s}) {
        const Picture picture =
            must(try_read("abcde" + end + comment + sauce(1, 1, 2, 0, 1), "a.what"));
        BOOST_TEST(rows_of(picture.canvas) == "ab|cd|e ");
        BOOST_TEST(credits_of(picture.properties()) == "Title by Me / Us");
        BOOST_TEST(picture.properties().comments == std::vector{"Hello"s});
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
    const Picture wider = must(part_of(picture, {0, 0, 2, 1}, {0, 0, 3, 1}));
    const Picture again = must(try_read(write(wider, "xb"), "a"));
    BOOST_TEST(again.properties().font.value().rows == font);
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
    BOOST_TEST(fails_with(try_read(gzip(bytes.substr(0, 70)), "a"), "layer 2: it is cut short"));
    BOOST_TEST(fails_with(try_read(gzip(bytes).substr(0, 30), "a.xp"), "cut short"));
}

BOOST_AUTO_TEST_CASE(durdraw_gives_the_chosen_frame) {
    const char* frames = R"({"contents":["ab"],"colorMap":[[[5,1]],[[8,0]]]},
                            {"contents":["cd"],"colorMap":[[[196,0]],[[4,0]]]})";
    const Canvas first = read(dur(7, "16", frames), "a");
    BOOST_TEST(style_at(first, {0, 0}) == "red on blue");
    BOOST_TEST(style_at(first, {1, 0}) == "default on default");
    const Canvas second = read(dur(7, "256", frames), "a", {.frame = 2});
    BOOST_TEST(rows_of(second) == "cd");
    BOOST_TEST(warnings() == "of its 2 frames, all but frame 2 are left out");
    BOOST_TEST(style_at(second, {0, 0}) == "196 on default");
    BOOST_TEST(fails_with(try_read(dur(7, "16", frames), "a", {.frame = 3}), "no frame 3"));
    BOOST_TEST(fails_with(try_read(dur(7, "16", R"({"contents":["ab"]})"), "a"), "cell 1,1"));
    BOOST_TEST(fails_with(try_read(dur(7, "16", "]"), "a"), "JSON breaks at byte"));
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

BOOST_AUTO_TEST_CASE(the_font_names_the_code_page_both_ways) {
    for (const auto& [font, text] : {std::pair{"Amiga Topaz 2+", "¯·"},
                                     {"IBM VGA 866", "п╖"},
                                     {"IBM EGA 850", "»À"},
                                     {"IBM VGA 437", "»╖"}}) {
        const Picture picture = must(try_read("\xAF\xB7\x1A" + sauce(1, 1, 80, 0, 0, font), "a"));
        BOOST_TEST(plain_text(picture.canvas) == text + "\n"s);
        BOOST_TEST(write(picture, "ans").starts_with("\xAF\xB7\r\n"));
        BOOST_TEST(plain_text(read(write(picture, "bin"), "a")) == text + "\n"s);
        BOOST_TEST(warnings() == "");
    }
    const Picture amiga = described(drawn("new 2 1\ntext 1 1 ¯█"), {.font_name = "Amiga mOsOul"});
    BOOST_TEST(rows_of(read(write(amiga, "xb"), "a")) == "¯?");
    BOOST_TEST(warnings() == "glyphs outside Latin-1 become ?, at 2,1 (█)");
}

BOOST_AUTO_TEST_CASE(every_byte_of_every_code_page_comes_back) {
    std::string memory;
    for (int byte = 1; byte < 256; ++byte) memory += {static_cast<char>(byte), '\7'};
    memory += "x\7";
    for (const std::string& font : font_names()) {
        const Picture picture = must(try_read(memory + '\x1A' + sauce(5, 8, 0, 0, 0, font), "a"));
        BOOST_TEST(write(must(picture_of(picture.artwork)), "bin").starts_with(memory), font);
        for_each_point(picture.canvas.bounds(), [&](Point place) {
            const Glyph glyph = picture.canvas.at(place).glyph();
            BOOST_TEST((Glyph::parse(glyph.text()) == glyph), font << ' ' << glyph.text());
        });
    }
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(credits_may_be_in_utf8) {
    const auto title_of = [&](const std::string& bytes) {
        return must(try_read("a\x1A" + sauce(1, 1, 80).replace(7, bytes.size(), bytes), "a"))
            .properties()
            .title;
    };
    BOOST_TEST(title_of("Café") == "Café");
    BOOST_TEST(title_of("Caf\x82 ") == "Café");
    BOOST_TEST(title_of("\xDB\xB2 hi") == "█▓ hi");
    BOOST_TEST(title_of("é" + std::string(32, 'a') + '\xC3') == "é" + std::string(32, 'a'));

    const Properties credits{
        .title = "Café", .author = "한지", .group = "├⌐", .comments = {std::string(70, 'c')}};
    const std::string bytes = write(described(Canvas({1, 1}), credits), "ans");
    BOOST_TEST(contains(bytes, "SAUCE00Caf\x82 "));
    const Properties again = must(try_read(bytes, "a")).properties();
    BOOST_TEST(credits_of(again) == "Café by 한지 / ├⌐");
    BOOST_TEST(again.comments == (std::vector{std::string(64, 'c'), "cccccc"s}));
    BOOST_TEST(warnings() == "");
    write(described(Canvas({1, 1}), {.author = std::string(21, 'a')}), "ans");
    BOOST_TEST(contains(warnings(), "SAUCE cannot hold all of"));
}

BOOST_AUTO_TEST_CASE(sauce_flags_go_through_the_artwork) {
    constexpr char ice_nine_and_square = 0b10101;
    const Picture picture = must(try_read("a\x1A" + sauce(1, 1, 80, ice_nine_and_square), "a"));
    for (const char* format : {"ans", "bin"})
        BOOST_TEST(write(must(picture_of(picture.artwork)), format).end()[-23] ==
                   ice_nine_and_square);
}

BOOST_AUTO_TEST_CASE(bin_ends_at_an_end_byte_that_is_left_over) {
    for (const std::string& end : {"\x1A\0\0\0"s, "\x1A\0"s, "\x1A\x1A"s, "\x1A"s, ""s})
        BOOST_TEST(rows_of(read("A\7B\7" + end + sauce(5, 1, 0), "a")) == "AB");
    BOOST_TEST(rows_of(read("A\7B\7\x1A\0\0\0\x1A"s + sauce(5, 1, 0), "a")) == "AB|→ ");
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(xbin_keeps_512_glyphs_and_the_numbers_of_its_palette) {
    std::string font(512, '\0');
    font[256 + 'a'] = '\x81';
    // All its colours are alike, so only their numbers tell them apart.
    const std::string look = std::string(48, '\x20') + font;
    const Picture picture = must(try_read(xbin_header(1, 1, 1 | 2 | 16) + look + "a\x9C", "a"));
    BOOST_TEST(write(must(picture_of(picture.artwork)), "xb") ==
               xbin_header(1, 1, 1 | 2 | 4 | 16) + look + "\0a\x9C"s);
    BOOST_TEST(warnings() == "");
    BOOST_TEST(fails_with(try_read(xbin_header(1, 1, 32) + font, "a"), "Synchronet"));
}

BOOST_AUTO_TEST_CASE(durdraw_colours_are_read_as_durdraw_shows_them) {
    const auto styles = [&](int version, const char* colours, const char* map) {
        const Canvas canvas =
            read(dur(version, colours,
                     fmt::format(R"({{"contents":["ab"],"colorMap":{}}})", map).c_str()),
                 "a");
        return style_at(canvas, {0, 0}) + ", " + style_at(canvas, {1, 0});
    };
    BOOST_TEST(styles(7, "16", "[[[5,-1]],[[16,8]]]") == "red on default, bright-white on default");
    BOOST_TEST(styles(7, "256", "[[[12,8]],[[196,-1]]]") ==
               "bright-red on default, 196 on default");
    BOOST_TEST(styles(8, "256", "[[[12,0],[196,0]]]") == "bright-red on default, 196 on default");
    for (const int version : {5, 6}) {
        BOOST_TEST(styles(version, "16", "[[[7,4]],[[9,0]]]") ==
                   "red on blue, bright-white on default");
        BOOST_TEST(styles(version, "256", "[[[7,4]],[[9,0]]]") ==
                   "red on default, bright-white on default");
        BOOST_TEST(styles(version, "xterm-256", "[[[9,0]],[[196,0]]]") ==
                   "bright-red on default, 196 on default");
    }
}

BOOST_AUTO_TEST_CASE(a_dur_keeps_the_backgrounds_that_durdraw_can_show) {
    const std::string bytes = write(
        {drawn("new 2 1\ncolour red blue\nput 1 1 a\ncolour red bright-green\nput 2 1 b")}, "dur");
    BOOST_TEST(contains(must(gunzip(bytes)), R"("colorFormat":"16")"));
    BOOST_TEST(contains(must(gunzip(bytes)), R"("colorMap":[[[5,1]],[[5,2]]])"));
    BOOST_TEST(warnings() == "Durdraw has no bright backgrounds, so they become dark, at 2,1");
    write({drawn("new 1 1\ncolour 196 blue\nput 1 1 a")}, "dur");
    BOOST_TEST(contains(warnings(), "shows no backgrounds"));
}

BOOST_AUTO_TEST_CASE(music_is_no_deleted_line) {
    BOOST_TEST(plain_text(read("\xDB\r\n\x1b[A\x1b[MFT120 O3 C4 E#8\x0E\x1b[Cx", "a.ans")) ==
               "█x\n");
    BOOST_TEST(contains(warnings(), "music is left out"));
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
