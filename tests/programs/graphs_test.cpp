// Graphs in and out of the program.

#include "tests/support/programs.hpp"

using namespace hanji;

namespace {

constexpr std::string_view a_to_b =
    "┌───┐    ┌───┐\n"
    "│ a ├───►│ b │\n"
    "└───┘    └───┘\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(graphs_suite, Programs)

BOOST_AUTO_TEST_CASE(a_graph_is_known_by_its_name_or_its_content) {
    write("g.MMD", "\xEF\xBB\xBFgraph LR\r\n\ta --> b\r\n");
    BOOST_TEST(hanji({"export", "g.MMD"}) == a_to_b);
    BOOST_TEST(hanji({"export", "-"}, "digraph { rankdir=LR; node [shape=box]; a -> b }") ==
               a_to_b);
    BOOST_TEST(contains(hanji({"export", "g.MMD", "--ascii"}), "| a +--->| b |"));
    BOOST_TEST(contains(hanji({"export", "g.MMD", "--read-as", "txt"}), "a --> b"));
    write("notes.txt", "graph LR\na --> b\n");
    BOOST_TEST(hanji({"export", "notes.txt"}) == read("notes.txt"));
}

BOOST_AUTO_TEST_CASE(a_line_chooses_a_block_of_a_file) {
    write("README.md",
          "# Plan\n\n- One:\n  ```mermaid\n  graph LR\n  a --> b\n  ```\n\n"
          "```mermaid\ngraph LR\na --> [\n```\n\n```mermaid\npie\n```\n\n> +-+\n> +-+\n");
    BOOST_TEST(hanji({"export", "README.md:4"}) == a_to_b);
    BOOST_TEST(
        contains(call({"export", "README.md:10"}).err, "README.md: line 11: expected a node"));
    BOOST_TEST(contains(call({"export", "README.md:15"}).err, "but not its 'pie'"));
    BOOST_TEST(hanji({"export", "README.md:18"}) == "+-+\n+-+\n");

    const Finished whole = call({"export", "README.md"});
    BOOST_TEST(whole.out == read("README.md"));
    BOOST_TEST(contains(whole.err, "README.md:5 draws its Mermaid"));
    const Finished first = call({"export", "README.md", "--read-as", "mermaid"});
    BOOST_TEST(first.out == a_to_b);
    BOOST_TEST(contains(first.err, "only the first of its 3"));
}

BOOST_AUTO_TEST_CASE(an_imported_graph_is_a_diagram_like_any_other) {
    write("g.go", "package g\n\n// graph LR\n// a --> b\n");
    hanji({"import", "g.go:3", "--on", "a.hanji"});
    script("nudge b 4 4\nlabel a web\nbranch b right db", "a.hanji");
    BOOST_TEST(hanji({"export", "a.hanji", "--format", "mermaid"}) ==
               "flowchart TB\n    web[\"web\"]\n    b[\"b\"]\n    db[\"db\"]\n"
               "    web --> b\n    b --> db\n");
}

BOOST_AUTO_TEST_CASE(a_graph_warns_of_what_it_leaves_out) {
    write("d.txt", std::string(a_to_b) + "\na remark\n\n───────\n");
    const Finished finished = call({"export", "d.txt", "-o", "d.gv"});
    BOOST_TEST(contains(finished.err, "words that belong to no box or line are left out, at 1,5"));
    BOOST_TEST(contains(finished.err, "lines that join no boxes are left out"));
    BOOST_TEST(hanji({"export", "d.gv"}) == a_to_b);
    BOOST_TEST(contains(call({"export", "-", "--format", "dot"}, "words").err, "no boxes"));
}

BOOST_AUTO_TEST_CASE(editing_a_graph_never_replaces_its_source) {
    write("g.mmd", "graph LR\na --> b\n");
    hanji({"run", "--edit", "g.mmd"}, "label b c");
    BOOST_TEST(read("g.mmd") == "graph LR\na --> b\n");
    BOOST_TEST(contains(read("g.txt"), "│ a ├───►│ c │"));
    hanji({"run", "--edit", "g.mmd:1"}, "put 7 2 z");
    BOOST_TEST(read("g.mmd") == "graph LR\na --> z\n");
}

BOOST_AUTO_TEST_SUITE_END()
