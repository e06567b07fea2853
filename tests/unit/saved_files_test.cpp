// Opening and saving changes nothing that was not edited.

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "client/picture/opening.hpp"
#include "common/canvas/plain_text.hpp"
#include "tests/support/art_bytes.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;
using namespace std::string_literals;

namespace {

class SavedFiles : public Pictures {
public:
    std::unique_ptr<FileDocument> open(const char* name, const std::string& bytes) {
        scratch.write(name, bytes);
        return must(open_document({scratch.path(name)}));
    }

    /// Runs the script on the lowest layer of the first frame, and returns the file that is saved.
    std::string saved(const char* name, const std::string& bytes, std::string_view script,
                      const std::function<void(Properties&)>& describe = {}) {
        const auto document = open(name, bytes);
        save(*document, edited(document->picture().artwork, script, describe));
        return scratch.read(document->path().filename().native());
    }

    void save(FileDocument& document, const Artwork& artwork) {
        lost = fmt::to_string(
            fmt::join(must(document.save_unattended(artwork, false)).messages(), "\n"));
    }

    static Artwork edited(const Artwork& artwork, std::string_view script,
                          const std::function<void(Properties&)>& describe = {}) {
        Artwork::Planes planes = artwork.stored_planes();
        const Canvas cells = planes[main_plane] = drawn(script, artwork.plane(main_plane));
        Properties properties = artwork.properties();
        if (describe) describe(properties);
        return must(Artwork::make(cells.size(), artwork.structure(), planes, properties));
    }

    Scratch scratch;
    std::string lost;
};

/// `record` with the size that a file of this content has.
std::string with_sauce(const std::string& content, std::string record) {
    record[record.size() - 38] = static_cast<char>(content.size());
    return content + '\x1A' + record;
}

const std::string sprite =
    "\xFF\xFF\xFF\xFF\2\0\0\0\2\0\0\0\1\0\0\0"
    "@\0\0\0\1\2\3\xFF\0\xFF \0\0\0\7\7\7\4\5\6\2\0\0\0\1\0\0\0"
    "h\0\0\0\1\2\3\xFF\0\xFF\1\1\0\0\1\2\3\4\5\6"s;
const char* const two_frames = R"({"delay":0,"contents":["a "],"colorMap":[[[5,8]],[[3,-1]]]},)"
                               R"({"delay":2,"contents":["cd"],"colorMap":[[[8,0]],[[4,0]]]})";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(saved_files_suite, SavedFiles)

BOOST_AUTO_TEST_CASE(an_edit_that_is_taken_back_gives_the_bytes_back) {
    const auto files = std::to_array<std::pair<const char*, std::string>>({
        {"a.txt", "a\tb  \r\nc"},
        {"a.ansi", "one\x1b[2J\x1b[2;2H\x1b[31mb\x1b[Ha"},
        {"a.ans", "\xDB\x1b[2;2H\x1b[31mb\x1b[Ha\x1A\x1A" + sauce(1, 1, 80, 1) + "\r\n"},
        {"a.bin", std::string(4000, '\0')},
        {"a.xb", xbin_header(2, 1, 4) + "\0 \x86\0 \x86"s},
        {"a.xp", gzip(sprite)},
        {"a.dur", dur(5, "16", two_frames)},
    });
    for (const auto& [name, bytes] : files) {
        const auto document = open(name, bytes);
        const Artwork opened = document->picture().artwork;
        save(*document, edited(opened, "put 1 1 x"));
        BOOST_TEST(scratch.read(name) != bytes, name);
        save(*document, opened);
        BOOST_TEST(scratch.read(name) == bytes, name);
        BOOST_TEST(lost == "", name);
    }
}

BOOST_AUTO_TEST_CASE(rows_of_a_text_that_were_not_edited_keep_their_bytes) {
    BOOST_TEST(saved("Makefile", "all:  \n\tcc a.c \nx\n", "put 1 3 y") ==
               "all:  \n\tcc a.c \ny\n");
    BOOST_TEST(saved("a.nfo", "\xB0\ta  \r\nb\r\nc \x1Ajunk", "put 1 2 x") ==
               "\xB0\ta  \r\nx\r\nc \x1Ajunk");
    BOOST_TEST(saved("a.nfo", "\xB0 \nb", "put 1 2 x") == "\xB0 \nx");
    BOOST_TEST(saved("a.nfo", "\xB0 \rb", "resize 80 3\nput 1 3 x") == "\xB0 \rb\rx");
    BOOST_TEST(saved("a.ansi", "\x1b[1m한\t\x1b[m \r\nb\n\x1b[4Cc", "insert row 2\nput 1 2 x") ==
               "\x1b[1m한\t\x1b[m \r\nx\r\nb\n\x1b[4Cc");
    BOOST_TEST(saved("a.txt", with_sauce("é\t \nb\n", sauce(1, 0, 20)), "put 1 2 x") ==
               with_sauce("é\t \nx\n", sauce(1, 0, 20)));
    BOOST_TEST(lost == "");
    saved("a.nfo", "\xB0\ta\r\n", "put 1 1 x");
    BOOST_TEST(lost == "tabs of an edited row become spaces");
}

BOOST_AUTO_TEST_CASE(a_kept_row_gets_the_colours_that_it_had_inherited) {
    BOOST_TEST(
        saved("a.ans", "\x1b[31m\xDB\r\n\x1b[1;44mb\r\n\x1b[2Cc\r\n\x1b[Ad\r\n", "put 1 2 x") ==
        "\x1b[31m\xDB\r\n\x1b[0mx\r\n\x1b[0;1;31;44m\x1b[2Cc\r\n\x1b[Ad\r\n");
}

BOOST_AUTO_TEST_CASE(a_kept_row_may_say_what_hanji_would_write_otherwise) {
    const std::string exact_black = "\x1b[0;0;0;0t\xDB\x1b[0m\r\n";
    BOOST_TEST(saved("a.ans", exact_black + "b\r\n", "put 1 2 x") == exact_black + "x\r\n");
    const std::string wasteful = xbin_header(2, 2, 4) + "\0a\7\0a\7"s;
    BOOST_TEST(saved("a.xb", wasteful + "\0b\7\0x\7"s, "put 1 2 x") == wasteful + "\xC1x\7");
    const std::string movie = dur(7, "16", R"({"contents":["a\r"],"colorMap":[[[8,0]],[[8,0]]]})");
    BOOST_TEST(contains(must(gunzip(saved("a.dur", movie, "put 1 1 x"))), R"(["x\r"])"));
}

BOOST_AUTO_TEST_CASE(rows_that_depend_on_each_other_are_written_anew) {
    const std::string bytes = saved("a.ans", "\xDB\r\nb\r\n\x1b[3;2Hc\r\n", "delete row 1");
    BOOST_TEST(plain_text(read(bytes, "a.ans")).starts_with("b\n c\n"));
}

BOOST_AUTO_TEST_CASE(saving_adds_sauce_only_for_what_needs_it) {
    const std::string bin(4000, '\7');
    BOOST_TEST(saved("a.bin", bin, "put 1 1 x") == 'x' + bin.substr(1));
    // 26 rows of 80 would pass for 13 of 160.
    BOOST_TEST(read(saved("a.bin", bin, "resize 80 26"), "a.bin").size() == Size(80, 26));
    for (const auto& [name, bytes] :
         {std::pair{"a.bin", bin}, {"a.ans", "\xDB"}, {"a.xb", xbin_header(1, 1, 0) + "a\7"}}) {
        const std::string bright = saved(name, bytes, "colour red bright-blue\nput 1 1 x");
        BOOST_TEST(style_at(read(bright, name), {}) == "red on bright-blue");
        const std::string credited =
            saved(name, bytes, "", [](Properties& all) { all.author = "Ann"; });
        BOOST_TEST(credited.starts_with(bytes + "\x1ASAUCE00"), name);
        BOOST_TEST(credits_of(must(try_read(credited, name)).properties()) == "by Ann");
    }
    saved("a.txt", "a\n", "", [](Properties& all) { all.author = "Ann"; });
    BOOST_TEST(lost == "txt has no place for the credits: by Ann");
}

BOOST_AUTO_TEST_CASE(sauce_keeps_the_bytes_of_what_was_not_edited) {
    std::string record = "COMNTHi"s + std::string(62, '\0') + sauce(1, 2, 80, '\xE7', 1, "IBM EGA");
    boost::replace_first(record, "Title  ", "Café\0x"s);
    BOOST_TEST(saved("a.ans", with_sauce("a\r\n", record), "put 2 1 b") ==
               with_sauce("ab\r\n", record));
    BOOST_TEST(saved("a.ans", with_sauce("a\r\n", record), "", [](Properties& all) {
                   all.group = "We";
               }) == with_sauce("a\r\n", boost::replace_first_copy(record, "Us", "We")));
}

BOOST_AUTO_TEST_CASE(video_memory_keeps_the_attributes_that_no_cell_has) {
    const std::string bytes = xbin_header(4, 1, 0) +
                              " \x86"
                              "A\x9F\0\3b\7"s;
    BOOST_TEST(saved("a.xb", bytes, "put 4 1 x") == boost::replace_last_copy(bytes, "b", "x"));
    const Picture picture = must(try_read(bytes, "a"));
    BOOST_TEST(write(picture, "xb") == bytes);
    BOOST_TEST(write(picture, "bin").starts_with(bytes.substr(11)));
    BOOST_TEST(
        write(must(part_of(picture, {2, 0, 4, 1}, {2, 0, 4, 1})), "bin").starts_with("\0\3b\7"s));
}

BOOST_AUTO_TEST_CASE(an_xbin_keeps_its_palette_whatever_is_drawn) {
    std::string palette;
    for (char part = 0; part < 48; ++part) palette += part;
    const std::string start = xbin_header(2, 1, 1) + palette;
    BOOST_TEST(saved("a.xb",
                     start + "a\x9C"
                             "b\7",
                     "colour green\nput 2 1 x") == start + "a\x9Cx\2");
    BOOST_TEST(lost == "");
    BOOST_TEST(saved("a.xb",
                     start + "a\x9C"
                             "b\7",
                     "colour #ffffff\nput 2 1 x") == start + "a\x9Cx\x0F");
    BOOST_TEST(contains(lost, "nearest in it, at 2,1"));
}

BOOST_AUTO_TEST_CASE(rexpaint_keeps_what_its_cells_hide) {
    BOOST_TEST(must(gunzip(saved("a.xp", gzip(sprite), "colour #010203\nput 1 1 x"))) ==
               boost::replace_first_copy(sprite, "@", "x"));
}

BOOST_AUTO_TEST_CASE(durdraw_keeps_its_frames_settings_and_numbers) {
    const std::string movie =
        must(gunzip(saved("a.dur", dur(7, "16", two_frames), "colour red\nput 1 1 x")));
    BOOST_TEST(contains(movie, R"("framerate":4,)"));
    BOOST_TEST(contains(movie, R"("delay":0,"contents":["x "],"colorMap":[[[5,8]],[[3,-1]]]})"));
    BOOST_TEST(contains(movie, R"("delay":2,"contents":["cd"])"));
    BOOST_TEST(lost == "");
}

BOOST_AUTO_TEST_CASE(a_format_that_is_only_read_is_saved_beside_its_file) {
    const std::string bytes = saved("a.pcb", "@X0CHi\r\n", "put 3 1 !");
    BOOST_TEST(scratch.read("a.pcb") == "@X0CHi\r\n");
    BOOST_TEST(scratch.read("a.ans") == bytes);
    BOOST_TEST(bytes == "\x1b[0;1;31mHi\x1b[0m!\r\n");
    BOOST_TEST(fails_with(open_document({scratch.path("new.pcb")}), "does not write pcb"));
}

BOOST_AUTO_TEST_SUITE_END()
