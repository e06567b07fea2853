// The formats that are only read, and those that are refused. The bytes here are written from
// their specifications.

#include "common/canvas/plain_text.hpp"
#include "tests/support/art_bytes.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;
using namespace std::string_literals;

namespace {

/// Every glyph is blank, but for the top row of A.
std::string own_font() {
    std::string font(4096, '\0');
    font[std::size_t{16} * 'A'] = '\x7E';
    return font;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(board_files_suite, Pictures)

BOOST_AUTO_TEST_CASE(pcboard_has_colours_and_keeps_the_macros_of_a_board) {
    const Canvas canvas = read("@CLS@@X0CHi@X00@X9F!@XFF@POS:6@x\r\n@USER@ a@b @X1", "a.pcb");
    BOOST_TEST(plain_text(canvas) == "Hi!  x\n@USER@ a@b @X1\n");
    BOOST_TEST(style_at(canvas, {0, 0}) == "bright-red on default");
    BOOST_TEST(style_at(canvas, {2, 0}) == "bright-white on blue 16");
    BOOST_TEST(style_at(canvas, {5, 0}) == "bright-red on default");
    BOOST_TEST(style_at(read("@X9Fa\x1A" + sauce(1, 4, 40, 1), "a.ans"), {}) ==
               "bright-white on bright-blue");
    BOOST_TEST(plain_text(read("@X0Ca\rb\r", "a.pcb")) == "a\nb\n");
    BOOST_TEST(style_at(read("@X17@CLREOL@", "menu"), {79, 0}) == "default on blue");
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(avatar_has_colours_moves_and_repeats) {
    const Canvas canvas = read("\x16\x01\x0CHi\x16\x02!", "a.avt");
    BOOST_TEST(plain_text(canvas) == "Hi!\n");
    BOOST_TEST(style_at(canvas, {0, 0}) == "bright-red on default");
    BOOST_TEST(style_at(canvas, {2, 0}) == "bright-red on default 16");
    BOOST_TEST(style_at(read("\x0Cx", "a.avt"), {}) == "cyan on default");
    const auto cases = std::to_array<std::pair<std::string, std::string>>({
        // Among the arguments, 0x1A does not end the file.
        {"\x19-\x1A|\x1Ajunk", std::string(26, '-') + "|\n"},
        {"\26\10\2\3x\26\3\26\5y\26\4\26\6z", "  y\n  x z\n"},
        {"\26\31\3ab\x20\2.", "ab ab .\n"},
        {"\26\31\3x\26\6\3", "x x x\n"},
        {"ac\26\5\26\11\31b\2\26\6d", "abbcd\n"},
        {"abc\26\10\1\1\26\16", "bc\n"},
        {"abc\26\10\1\2\26\7", "a\n"},
        {"\26\15\7#\2\3\26\14\7\1\2", "  #\n###\n"},
        {"ab\r\ncd\26\12\1\1\2\2\2", "ad\nc\n"},
        {"ab\26\13\1\1\1\2\1", " b\na\n"},
    });
    for (const auto& [bytes, shown] : cases) BOOST_TEST(plain_text(read(bytes, "a.avt")) == shown);
    BOOST_TEST(fails_with(try_read("ab\26\10\1", "a.avt"), "at 3,1: it is cut short"));
    BOOST_TEST(fails_with(try_read("\26\21", "a.avt"), "command 17"));
}

BOOST_AUTO_TEST_CASE(avatar_patterns_within_patterns_are_limited) {
    std::string pattern = "\26\3";
    for (int depth = 1; depth <= 5; ++depth) {
        pattern = "\26\31"s + static_cast<char>(pattern.size()) + pattern + '\xFF';
        if (depth == 4) BOOST_TEST(fails_with(try_read(pattern, "a.avt"), "repeats too many"));
    }
    BOOST_TEST(fails_with(try_read(pattern, "a.avt"), "more than 4 deep"));
}

BOOST_AUTO_TEST_CASE(tundra_has_true_colours_and_positions) {
    const std::string bytes =
        "\x18TUNDRA24\6a\0\1\2\3\0\4\5\6b\2\1\0\xAA\0\0\1\0\0\0\2\0\0\0\1\4c\0\0\0\0"s;
    const Canvas canvas = read(bytes + '\x1A' + sauce(1, 8, 2), "a");
    BOOST_TEST(rows_of(canvas) == "ab|☺ | c");
    BOOST_TEST(style_at(canvas, {1, 0}) == "#010203 on #040506");
    BOOST_TEST(style_at(canvas, {1, 2}) == "red on default");
    BOOST_TEST(read(bytes, "a").size() == Size(80, 3));
    BOOST_TEST(fails_with(try_read(bytes.substr(0, 14), "a"), "cut short: a colour"));
    BOOST_TEST(
        fails_with(try_read("\x18TUNDRA24\1\xFF\xFF\xFF\xFF\0\0\0\0"s, "a"), "row 4294967296"));
}

BOOST_AUTO_TEST_CASE(artworx_takes_16_of_its_64_colours) {
    std::string colours(192, '\0');
    colours.replace(std::size_t{3} * 20, 3, "\x3F\x20\x01");
    colours.replace(std::size_t{3} * 57, 3, "\1\2\3");
    std::string bytes = '\1' + colours + own_font() + "A\x96";
    bytes.append(158, '\0');
    const Picture picture = must(try_read(bytes, "A.ADF"));
    BOOST_TEST(picture.canvas.size() == Size(80, 1));
    BOOST_TEST(style_at(picture.canvas, {}) == "#ff8204 on #04080c");
    BOOST_TEST(picture.properties().font.value().rows == own_font());
    BOOST_TEST((must(try_read(write(picture, "xb"), "a")).artwork == picture.artwork));
    BOOST_TEST(warnings() == "");
    BOOST_TEST(fails_with(try_read(bytes.substr(0, 300), "a.adf"), "cut short: the font"));
}

BOOST_AUTO_TEST_CASE(ice_draw_has_runs_and_ends_in_its_font_and_palette) {
    std::string palette(48, '\0');
    palette.replace(3, 3, "\x3F\x20\x01");
    const std::string header = "\0041.4\0\0\0\0\1\0\1\0"s;
    const std::string bytes = header + "\1\0\3\0A\1\1\1"s + own_font() + palette;
    for (const std::string& trailer : {""s, '\x1A' + sauce(5, 1, 0)}) {
        const Picture picture = must(try_read(bytes + trailer, "a"));
        BOOST_TEST(rows_of(picture.canvas) == "AA|A☺");
        BOOST_TEST(style_at(picture.canvas, {}) == "#ff8204 on default");
        BOOST_TEST(picture.properties().font.value().rows == own_font());
    }
    BOOST_TEST(fails_with(try_read(bytes.substr(0, 4000), "a"), "cut short"));
    BOOST_TEST(fails_with(try_read(header + "\1\0"s + own_font() + palette, "a"), "a run"));
}

BOOST_AUTO_TEST_CASE(these_formats_are_not_written) {
    Losses losses;
    BOOST_TEST(fails_with(write_picture(*format_named("pcb"), {}, {}, losses), "use ans"));
}

BOOST_AUTO_TEST_CASE(a_text_is_not_taken_for_art_by_its_extension) {
    for (const char* name : {"a.pcb", "a.idf", "a.adf", "a.tnd", "a.seq", "a.msg", "a.rip"})
        BOOST_TEST(must(detect_format("GIF89a, by me@example.org\n", name, {}))->name == "txt",
                   name);
    BOOST_TEST(must(detect_format("@X0C is red\n", "notes.txt", {}))->name == "txt");
}

BOOST_AUTO_TEST_CASE(what_is_not_understood_is_refused_by_name) {
    std::string icy = write({Canvas({1, 1})}, "png");
    BOOST_TEST(fails_with(try_read(icy, "a.ICY"), "Icy Draw"));
    BOOST_TEST(fails_with(try_read(icy.insert(33, "\0\0\0\6zTXtICED\0\0"s), "a.png"), "Icy Draw"));
    BOOST_TEST(fails_with(try_read("!|*|c0F|L00001010\r\n", "a.ans"), "RIPscrip"));
    BOOST_TEST(fails_with(try_read("\r\n!|c0F", "a.rip"), "RIPscrip"));
    BOOST_TEST(fails_with(try_read("x\x1A" + sauce(1, 3, 80), "a"), "RIPscrip"));
    BOOST_TEST(fails_with(try_read("x\x1A" + sauce(4, 0, 0), "a"), "music"));
    BOOST_TEST(fails_with(try_read("\x93\x12HI\x05", "a.seq"), "PETSCII"));
    BOOST_TEST(fails_with(try_read("\xFF\xD8\xFF\xE0\0\x10JFIF and more of it"s, "a.ans"), "JPEG"));
    BOOST_TEST(rows_of(read("!|*", "a.rip", {.format = "txt"})) == "!|*");
}

BOOST_AUTO_TEST_SUITE_END()
