#include <random>

#include <fmt/ranges.h>

#include "common/canvas/plain_text.hpp"
#include "common/formats/text_file.hpp"
#include "common/formats/text_form.hpp"
#include "common/passage/alignment.hpp"
#include "common/passage/columns.hpp"
#include "common/passage/finding.hpp"
#include "common/passage/markdown.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;
using namespace std::string_literals;

namespace {

/// A passage of a file that is in memory.
struct Opened {
    TextFile file;
    Passage passage;
    Losses losses;

    /// With | between the rows.
    std::string rows() const {
        return fmt::to_string(fmt::join(rows_of(file.lines(), passage), "|"));
    }
    Result<std::string> try_save(Lines rows) {
        HANJI_ASSIGN(const auto lines, rewrite(file.lines(), passage, std::move(rows)));
        return file.with_lines(passage.lines, lines, file, losses);
    }
    std::string save(Lines rows) { return must(try_save(std::move(rows))); }
};

Opened at_line(const std::string& bytes, int line, std::string_view extension = ".cpp") {
    const TextFile file = must(TextFile::read(bytes));
    return {file, must(passage_at(file.lines(), Syntax::of_extension(extension), line - 1))};
}

Opened whole(const std::string& bytes, std::optional<Encoding> encoding = {}) {
    const TextFile file = must(TextFile::read(bytes, encoding));
    return {file, {.lines = {0, static_cast<int>(file.lines().size())}}};
}

Opened excerpt(const std::string& bytes) {
    const TextFile file = must(TextFile::read(bytes));
    return {file, passage_of_excerpt(file.lines())};
}

/// A line of a made-up file.
struct Row {
    std::string look;
    /// With its end. It is empty once the row has been edited.
    std::string text;
};

class RandomComment {
public:
    explicit RandomComment(unsigned seed) : random_(seed) {
        // The first row pins the margin, and a last one that is not blank pins the end.
        for (int count = 2 + pick(8); std::ssize(rows) < count;) {
            const bool is_inner = !rows.empty() && std::ssize(rows) + 1 < count;
            const std::string gap = is_inner ? one_of({"", "\t", "   ", " \t"}) : "";
            const std::string line = "\t// " + gap + word() + one_of({"", "\té", "  ═"});
            rows.push_back(
                {look_of(line, columns_of("\t// ")), line + one_of({"", " ", "\t"}) + line_end()});
        }
    }

    int pick(std::size_t count) { return static_cast<int>(random_() % count); }
    std::string line_end() { return one_of({"\n", "\r\n"}); }

    void edit() {
        const auto place = rows.begin() + pick(rows.size());
        const int kind = pick(3);
        if (kind == 0) *place = {word()};
        if (kind == 1) rows.insert(place, {one_of({"", word()})});
        if (kind == 2 && place + 1 != rows.end()) rows.erase(place);
    }

    std::vector<Row> rows;

private:
    std::string one_of(const Lines& choices) { return choices[pick(choices.size())]; }
    std::string word() { return fmt::format("w{}", ++words_); }

    std::mt19937 random_;
    int words_ = 0;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(passages_suite)

BOOST_AUTO_TEST_CASE(line_comments_lose_their_markers_and_get_them_back) {
    for (const std::string lead :
         {"//", "\t///", "  //!", "#", "\t--", ";;", "%", ">", "> >", "\""}) {
        const auto source = [&](std::string_view more) {
            return fmt::format("x = 1;\n{0} +-+\n{0}\n{0}   a\n{1}y = 2;\n", lead, more);
        };
        Opened opened = at_line(source(""), 3);
        BOOST_TEST(opened.rows() == "+-+||  a");
        BOOST_TEST(opened.save({"+-+", "", "  a", "", "b", "", ""}) ==
                   source(fmt::format("{0}\n{0} b\n", lead)));
    }
    BOOST_TEST(at_line("/// doc\n// note\n  // deeper\n", 2).rows() == "note");
    BOOST_TEST(at_line("#include <a>\n#include <b>\n", 1).rows() == "#include <a>|#include <b>");
    BOOST_TEST(at_line("#!/bin/sh\n#####\n# a\n#####\n", 3).rows() == "a");
    BOOST_TEST(at_line("// +--+\n\n// +--+\n\n// words\n", 1).rows() == "+--+||+--+");
    BOOST_TEST(at_line("//\ta\n//\n//\tb\n", 1).save({"a", "c", "", "b"}) ==
               "//\ta\n//\tc\n//\n//\tb\n");
}

BOOST_AUTO_TEST_CASE(block_comments_keep_their_ends) {
    BOOST_TEST(at_line("  /**\n   * a\n   *\n   */\n", 1).save({"a", "b", "", "c"}) ==
               "  /**\n   * a\n   * b\n   *\n   * c\n   */\n");
    BOOST_TEST(at_line("/*\n  a\n\n   b\n*/\n", 3).rows() == "a|| b");
    BOOST_TEST(at_line("/* a\n * b */ x\n", 2).save({"c", "a", "b", "d"}) ==
               "/* c\n * a\n * b\n * d */ x\n");
    BOOST_TEST(at_line("/*   a\n     b\n*/\n", 2).rows() == "a|b");
    BOOST_TEST(at_line("/* a */\n", 1).save({"a", "b"}) == "/* a\n * b */\n");
    BOOST_TEST(at_line("/* a */\n", 1).save({""}) == "/* */\n");
    BOOST_TEST(at_line("/*\n */\n", 1).save({"a"}) == "/*\n * a\n */\n");
    BOOST_TEST(at_line("<!--\n  a\n-->\n", 2, ".md").save({"b", "a"}) == "<!--\n  b\n  a\n-->\n");
    Opened docstring = at_line("def f():\n    r\"\"\"Top.\n\n    a\n    \"\"\"\n", 4, ".py");
    BOOST_TEST(docstring.rows() == "Top.||a");
    BOOST_TEST(docstring.save({"Top!", "", "a", "b"}) ==
               "def f():\n    r\"\"\"Top!\n\n    a\n    b\n    \"\"\"\n");
    BOOST_TEST(at_line("rm a/*\n\n# x\nls */\n", 3, ".sh").rows() == "x");
}

BOOST_AUTO_TEST_CASE(fences_are_found_wherever_they_stand) {
    BOOST_TEST(at_line("# T\n```text\n  # a\n\n  # b\n```\n", 2, ".md").rows() == "  # a||  # b");
    BOOST_TEST(at_line("1. ~~~\n   a\n   ~~~\n", 3, ".md").save({"a", "", "b"}) ==
               "1. ~~~\n   a\n\n   b\n   ~~~\n");
    BOOST_TEST(at_line("> ```\n> ```\n", 1, ".md").save({"a"}) == "> ```\n> a\n> ```\n");
    BOOST_TEST(at_line("p\n\n\ta\n\n\tb\n\nq\n", 4, ".md").save({"a", "c", "b"}) ==
               "p\n\n\ta\n\tc\n\tb\n\nq\n");
    BOOST_TEST(at_line("/// Doc\n/// ```text\n///  a\n/// ```\n", 3, ".rs").save({" a", "b"}) ==
               "/// Doc\n/// ```text\n///  a\n/// b\n/// ```\n");
    BOOST_TEST(at_line("# Title\ntext\n\nmore\n", 1, ".md").rows() == "# Title|text");

    const auto fences = fences_of("    ```\n\n- ```mermaid wide\r\n  a --> b\r\n  ```\n");
    BOOST_REQUIRE(fences.size() == 1);
    BOOST_TEST(fmt::format("{}-{} {} {}", fences[0].first_line, fences[0].last_line,
                           fences[0].language, fences[0].text) == "4-4 mermaid a --> b\n");
}

BOOST_AUTO_TEST_CASE(a_picture_keeps_a_first_column_that_looks_like_a_marker) {
    BOOST_TEST(at_line("#####\n# a #\n#####\n", 2, ".txt").rows() == "#####|# a #|#####");
    BOOST_TEST(at_line("  |\n-- a --\n  |\n", 2, ".txt").rows() == "  ||-- a --|  |");
    BOOST_TEST(at_line("// # a\n// # b\n", 1).rows() == "# a|# b");
    BOOST_TEST(at_line("/*\n * * a\n * * b\n */\n", 2).rows() == "* a|* b");
    BOOST_TEST(at_line("// > a\n// > b\n", 1).rows() == "> a|> b");
}

BOOST_AUTO_TEST_CASE(a_row_that_would_break_the_file_is_refused) {
    BOOST_TEST(fails_with(at_line("/*\n * a\n */\n", 2).try_save({"a", "*/"}), "row 2 has */"));
    BOOST_TEST(fails_with(at_line("/*\n *a\n */\n", 2).try_save({"/"}), "row 1 has */"));
    BOOST_TEST(fails_with(at_line("<!--\na\n-->\n", 2).try_save({"a --> b"}), "has -->"));
    BOOST_TEST(fails_with(at_line("'''a'''\n", 1, ".py").try_save({"a'"}), "has '''"));
    BOOST_TEST(fails_with(at_line("// a\nb();\n", 1).try_save({"a \\"}), "ends in \\"));
    BOOST_TEST(fails_with(at_line("// a \\\n// b\nc();\n", 1).try_save({"a \\"}), "ends in \\"));
    Opened fence = at_line("````\na\n````\n", 2, ".md");
    BOOST_TEST(fails_with(fence.try_save({" `````"}), "would close the fenced block"));
    BOOST_TEST(fence.save({"```"}) == "````\n```\n````\n");
    BOOST_TEST(fails_with(at_line("/*\n * ```\n * a\n * ```\n */\n", 3).try_save({"*/"}), "*/"));
}

BOOST_AUTO_TEST_CASE(a_line_with_nothing_to_edit_is_named) {
    const Lines text = {"a", "", "  // b", "  //  c"};
    BOOST_TEST(fails_with(passage_at(text, {}, 1), "line 2 is blank"));
    BOOST_TEST(fails_with(passage_at(text, {}, 4), "no line 5; the last is 4"));
    BOOST_TEST(fails_with(passage_of_lines(text, {}, {2, 5}), "no line 5"));
    BOOST_TEST(must(passage_of_lines(text, {}, {1, 4})).margin == "  // ");
    BOOST_TEST(must(passage_of_lines(text, {}, {0, 4})).margin == "");
    BOOST_TEST(fails_with(TextFile::read("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s), "not text"));
}

BOOST_AUTO_TEST_CASE(an_excerpt_loses_what_its_lines_have_in_common) {
    BOOST_TEST(excerpt("\t * a\n\t *\n\t *  b\n").save({"a", "", " b", "c"}) ==
               "\t * a\n\t *\n\t *  b\n\t * c\n");
    BOOST_TEST(excerpt("# a\n\n# b").rows() == "a||b");
    BOOST_TEST(excerpt("```\n# a\n```\n").rows() == "# a");
    BOOST_TEST(excerpt("/*\n * a\n */\n").rows() == "a");
    BOOST_TEST(excerpt("  a\n  // b\n").rows() == "a|// b");
    BOOST_TEST(excerpt("\n").save({"a"}) == "a\n");
    BOOST_TEST(excerpt("").save({"a"}) == "a\n");
}

BOOST_AUTO_TEST_CASE(diagrams_are_told_from_prose_tables_and_code) {
    const auto found_in = [](std::string_view text, std::string_view extension) {
        std::string list;
        for (const auto& found : diagrams_in(lines_of(text), Syntax::of_extension(extension)))
            list += fmt::format("{} {};", found.passage.lines.text(), found.words);
        return list;
    };
    BOOST_TEST(found_in("| --> |\n|---|\n\n```\n┌──┐\n│한글│ v db\n```\n```c\nx--;\n```\n"
                        "<!--\n+--+\n|up|\n-->\n",
                        ".md") == "5-6 한글 db;12-13 up;");
    BOOST_TEST(found_in("+--+\n|a |\n\n+--+\n|b |\n", ".txt") == "");
    BOOST_TEST(found_in("Some\nwords\n\n+--+\n|a |\n\nand\nmore\n", ".txt") == "4-5 a;");
}

BOOST_AUTO_TEST_CASE(an_edited_row_keeps_what_it_can_of_its_bytes) {
    Opened makefile = whole("all:  \n\tcc a\tb \n");
    BOOST_TEST(makefile.save({"all:", "        cc x    b", "        ld"}) ==
               "all:  \n\tcc x\tb \n\tld\n");
    BOOST_TEST(whole("a\tb\n").save({"abc     b"}) == "abc\tb\n");
    BOOST_TEST(whole("a\n\tb\n").save({"a", "x       b"}) == "a\nx\tb\n");
    BOOST_TEST(whole("a \nb\t\n").save({"b", "a"}) == "b\t\na \n");

    Opened odd = whole("é\xFF\u200Bé\n\f\n", Encoding::utf8);
    BOOST_TEST(odd.save({"e\uFFFDé"}) == "e\xFF\u200Bé\n\f\n");
    BOOST_TEST(odd.losses.messages().empty());
    odd.save({"-é\uFFFDé"});
    BOOST_TEST(contains(odd.losses.messages().at(0), "invalid bytes of an edited row"));

    Opened dos = whole("\xC9\xCD\xBB\r\n\x1A");
    BOOST_TEST(plain_text(must(canvas_of(dos.file.lines(), dos.passage))) == "╔═╗\n");
    BOOST_TEST(dos.save({"╔═╗", "한"}) == "\xC9\xCD\xBB\r\n??\r\n\x1A");
    BOOST_TEST(contains(dos.losses.messages().at(0), "outside CP437 become ?, at 1,2"));
}

BOOST_AUTO_TEST_CASE(a_file_without_a_final_line_end_stays_so) {
    BOOST_TEST(whole("a\r\nb").save({"a", "b", "c"}) == "a\r\nb\r\nc");
    BOOST_TEST(whole("a\nb").save({"a"}) == "a");
    BOOST_TEST(at_line("```", 1, ".md").save({"a"}) == "```\na");
}

BOOST_AUTO_TEST_CASE(lines_are_found_again_in_a_changed_text) {
    const Lines before = {"a", "x", "y", "b", "x", "y"};
    const auto place = [&](const Lines& after) {
        const auto found = relocate(before, {4, 6}, after);
        return found ? found->text() : "lost";
    };
    BOOST_TEST(place({"new", "a", "x", "y", "B", "x", "y", "end"}) == "6-7");
    BOOST_TEST(place({"a", "x", "y", "b", "x", "z", "y"}) == "5-7");
    BOOST_TEST(place({"a", "x", "y"}) == "lost");
}

BOOST_AUTO_TEST_CASE(long_texts_are_aligned_too) {
    Lines before;
    for (int line = 0; line < 30'000; ++line) before.push_back(std::to_string(line));
    Lines after = before;
    after.insert(after.begin(), "new");
    after.erase(after.begin() + 20'000);
    after.back() = "changed";
    const auto sources = align(before, after);
    BOOST_TEST(!sources[0]);
    BOOST_TEST(sources[10'000].value() == 9'999);
    BOOST_TEST(sources[25'000].value() == 25'000);
}

BOOST_AUTO_TEST_CASE(untouched_rows_and_all_outside_keep_their_bytes) {
    constexpr std::array encodings = {Encoding::utf8, Encoding::utf16_little, Encoding::utf16_big,
                                      Encoding::cp437};
    for (unsigned seed = 0; seed < 400; ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        RandomComment comment(seed);
        const Encoding encoding = encodings[seed % encodings.size()];
        const auto bytes_of = [&](std::string_view text) { return encode_text(text, {encoding}); };
        const bool has_mark = encoding != Encoding::cp437 && comment.pick(2) == 0;
        const std::string head = encode_text("f() {\t " + comment.line_end(), {encoding, has_mark});
        const std::string tail = bytes_of("\tg();  " + comment.line_end() + "}");
        std::string bytes = head;
        for (const Row& row : comment.rows) bytes += bytes_of(row.text);
        const TextFile file = must(TextFile::read(bytes + tail, encoding));
        Opened opened{file, must(passage_at(file.lines(), {}, 1))};

        for (int edits = comment.pick(5); edits > 0; --edits) comment.edit();
        Lines rows;
        for (const Row& row : comment.rows) rows.push_back(row.look);
        const std::string saved = opened.save(rows);
        BOOST_REQUIRE(saved.starts_with(head) && saved.ends_with(tail));
        std::size_t at = head.size();
        for (const Row& row : comment.rows) {
            const std::size_t end = saved.find(bytes_of("\n"), at) + bytes_of("\n").size();
            if (!row.text.empty()) BOOST_TEST(saved.substr(at, end - at) == bytes_of(row.text));
            at = end;
        }
        BOOST_TEST(at == saved.size() - tail.size());
        const Lines lines = must(TextFile::read(saved, encoding)).lines();
        opened.passage.lines = {1, 1 + static_cast<int>(rows.size())};
        BOOST_TEST(rows_of(lines, opened.passage) == rows);
    }
}

BOOST_AUTO_TEST_SUITE_END()
