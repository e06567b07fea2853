// What Mermaid and DOT are read as.

#include "common/notation/notation.hpp"

#include <fmt/ranges.h>

#include "common/canvas/plain_text.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;
using namespace hanji::graph;
using notation::Language;

namespace {

Result<notation::Parsed> parsed(std::string_view source) {
    return parse(notation::language_of(source).value_or(Language::mermaid), source);
}

Graph graph_of(std::string_view source) {
    return std::get<Graph>(must(parsed(source)).diagram);
}

/// Each node's label in brackets that tell its shape, after those of its groups.
std::string nodes_of(std::string_view source) {
    constexpr std::array brackets = {"[]", "()", "{}", "//", "##", "!!", "  "};
    const Graph graph = graph_of(source);
    const std::vector<bool> is_group = graph.groups();
    std::vector<std::string> all;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        if (is_group[index]) continue;
        const Node& node = graph.nodes[index];
        const char* pair = brackets.at(static_cast<std::size_t>(node.shape));
        all.push_back(pair[0] + node.label + pair[1]);
        for (int group = node.parent; group != none; group = graph.nodes[group].parent)
            all.back().insert(0, graph.nodes[group].label + '.');
    }
    return fmt::to_string(fmt::join(all, " "));
}

std::string edges_of(std::string_view source) {
    const Graph graph = graph_of(source);
    std::vector<std::string> all;
    for (const Edge& edge : graph.edges) {
        const char stroke = "-.=~"[static_cast<int>(edge.stroke)];
        const auto head = [&](int end, char arrow) {
            return std::array{stroke, arrow, 'o'}.at(static_cast<std::size_t>(edge.heads.at(end)));
        };
        all.push_back(fmt::format("{}{}{}{}{}{}{}", graph.nodes[edge.from].label, head(0, '<'),
                                  stroke, head(1, '>'), graph.nodes[edge.to].label,
                                  edge.label.empty() ? "" : ":", edge.label));
    }
    return fmt::to_string(fmt::join(all, " "));
}

std::string label_of(std::string_view text) {
    return graph_of(fmt::format("graph TD\na[{}]", text)).nodes.at(0).label;
}

std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format(fmt::runtime(pattern), index);
    return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(notation_suite)

BOOST_AUTO_TEST_CASE(brackets_and_names_give_shapes) {
    BOOST_TEST(nodes_of("graph TD; a; b(B); c([C]); d{D}; e{{E}}; f[/F\\]; g[[G]]; h[(H)]; i>I]") ==
               "[a] (B) (C) {D} /E/ /F/ #G# !H! [I]");
    BOOST_TEST(nodes_of("flowchart\na@{ shape: diam, label: \"x, y\" } --> b(((B)))") ==
               "{x, y} #B#");
}

BOOST_AUTO_TEST_CASE(links_have_strokes_heads_and_words) {
    BOOST_TEST(edges_of("graph LR\na --- b -.-> c ==> d ~~~ e <--> f o--x g ----> h") ==
               "a---b b..>c c==>d d~~~e e<->f fo-og g-->h");
    BOOST_TEST(edges_of("graph LR\na -- x-y --> b -. z .-> c ==>|\"p|q\"| d") ==
               "a-->b:x-y b..>c:z c==>d:p|q");
    BOOST_TEST(edges_of("graph LR\na & b --> c & d") == "a-->c a-->d b-->c b-->d");
    BOOST_TEST(edges_of("graph LR\nmy-box-->x-ray\nx-->x") == "my-box-->x-ray x-->x");
    BOOST_TEST(edges_of("graph\u00A0LR\r\u00A0\u00A0a\u00A0-->\u00A0b") == "a-->b");
}

BOOST_AUTO_TEST_CASE(markup_becomes_words) {
    BOOST_TEST(label_of("one<br>two<BR />three") == "one\ntwo\nthree");
    BOOST_TEST(label_of("\"#quot;a#quot; &amp; #9829; &lt;\"") == "\"a\" & ♥ <");
    BOOST_TEST(label_of("\"`**bold** and _slanted_`\"") == "bold and slanted");
    BOOST_TEST(label_of("fa:fa-car <b style='color:red'>List<String></b>") == "List<String>");
    BOOST_TEST(label_of("\"a#27;b\x07\"") == "ab");
}

BOOST_AUTO_TEST_CASE(styling_and_comments_are_passed_over) {
    constexpr std::string_view source = R"(---
title: The plan
config:
  title: no
---
%%{init: {"theme": "dark"}}%%
flowchart BT
  %% c --> d
  accTitle: words
  a:::warm e1@--> b
  e1@{ animate: true }
  classDef warm fill:#f96;
  class b warm
  style a stroke:#333,stroke-width:4px
  linkStyle 0 stroke:red
  click a href "https://example.org" _blank)";
    BOOST_TEST(nodes_of(source) == "[a] [b]");
    BOOST_TEST(graph_of(source).title == "The plan");
    BOOST_TEST((graph_of(source).direction == Way::up));
}

BOOST_AUTO_TEST_CASE(subgraphs_nest_and_can_be_linked) {
    constexpr std::string_view source =
        "graph TD\nx --> a\nsubgraph o [Outer]\nsubgraph Inner\na\nend\nb --> a\nend\nx --> o";
    BOOST_TEST(nodes_of(source) == "[x] Outer.Inner.[a] Outer.[b]");
    BOOST_TEST(edges_of(source) == "x-->a b-->a x-->Outer");
}

BOOST_AUTO_TEST_CASE(states_have_descriptions_parts_and_notes) {
    constexpr std::string_view source = R"(stateDiagram-v2
  state "At rest" as Idle
  state if <<choice>>
  [*] --> Idle
  Idle --> Busy: a job
  state Busy {
    [*] --> Reading
  }
  Busy --> if
  if --> [*]
  note right of Idle
    cheap
  end note)";
    BOOST_TEST(nodes_of(source) == "(At rest) {} (●) Busy.(●) Busy.(Reading) #●# [cheap]");
    BOOST_TEST(edges_of(source) ==
               "●-->At rest At rest-->Busy:a job ●-->Reading Busy--> -->● At rest...cheap");
}

BOOST_AUTO_TEST_CASE(dot_has_clusters_records_and_html) {
    constexpr std::string_view source = R"(// A comment.
digraph { rankdir=LR; node [shape=box]
  subgraph cluster_0 { label="Back end"; a [label=<<b>A</b> &amp; B>]; b [shape=diamond] }
  r [shape=record label="{<p>x|y}"]
  a -> b [label="to \H" style=dashed]; b -> r:p [dir=both]; r -> a [arrowhead=none color=red]
})";
    BOOST_TEST(nodes_of(source) == "Back end.[A & B] Back end.{b} [x\ny]");
    BOOST_TEST(edges_of(source) == "A & B..>b:to b b<->x\ny x\ny---A & B");
    BOOST_TEST((graph_of(source).direction == Way::right));
    BOOST_TEST(edges_of("strict graph G { a -- {b c}; a -- b }") == "a---b a---c");
}

BOOST_AUTO_TEST_CASE(a_sequence_has_activations_notes_and_fragments) {
    constexpr std::string_view source = R"(sequenceDiagram
  actor U as User
  U->>+Shop: order
  alt in stock
    Shop-->>U: done
  else
    loop daily
      Shop->>Shop: check
    end
  end
  Shop--x-U: bye
  Note over U,Shop: all over)";
    BOOST_TEST('\n' + plain_text(must(draw(Language::mermaid, source, {})).canvas) == R"(
╭──────╮  ┌──────┐
│ User │  │ Shop │
╰───┬──╯  └───┬──┘
    │  order  │
    ├────────►┃
  ┌╌│╌ alt [in stock] ╌╌╌╌╌╌╌╌╌╌╌╌┐
  ╎ │  done   ┃                   ╎
  ╎ │◄╌╌╌╌╌╌╌╌┨                   ╎
  ├╌│╌ else ╌╌┃╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┤
  ╎ │       ┌╌┃╌ loop [daily] ╌╌┐ ╎
  ╎ │       ╎ ┠──┐ check        ╎ ╎
  ╎ │       ╎ ┃◄─┘              ╎ ╎
  ╎ │       └╌┃╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘ ╎
  └╌│╌╌╌╌╌╌╌╌╌┃╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘
    │   bye   ┃
    │×╌╌╌╌╌╌╌╌┨
 ┌───────────────┐
 │   all over    │
 └───────────────┘
    │         │
╭───┴──╮  ┌───┴──┐
│ User │  │ Shop │
╰──────╯  └──────┘
)");
}

BOOST_AUTO_TEST_CASE(an_error_names_the_line_and_the_cause) {
    for (const auto& [source, error] : std::vector<std::pair<const char*, const char*>>{
             {"graph TD\na --> b\nc[d --> e", "line 3: the [ of '[d --> e' has no ]"},
             {"graph TD\r\n\r\na -- b", "line 3: the link has no end"},
             {"graph TD\nsubgraph s\na\n", "line 2: this subgraph has no end"},
             {"flowchart XY\na", "line 1: expected a direction"},
             {"stateDiagram\na -> b", "line 2: expected -->"},
             {"sequenceDiagram\nloop\na->>b: c", "line 2: this loop has no end"},
             {"sequenceDiagram\na->>b", "line 2: expected a colon"},
             {"Words.\n\n```mermaid\ngraph TD\nend\n```", "line 5: this end has no subgraph"},
             {"digraph {\na -> b\nc -> ;\n}", "line 3: syntax error"},
             {"classDiagram\na <|-- b", "but not its 'classDiagram'"},
             {"%% c\npie title Pets", "but not its 'pie'"}})
        BOOST_TEST(fails_with(parsed(source), error));
}

BOOST_AUTO_TEST_CASE(one_text_of_dot_does_not_spoil_the_next) {
    for (const char* start : {"", "-- ", "graph{} ", "graph{ "}) {
        for (const char* open : {"\"a", "/* a", "<<<a"}) {
            std::ignore = parse(Language::dot, std::string(start) + open);
            BOOST_TEST(edges_of("digraph { a -> b }") == "a-->b");
        }
    }
}

BOOST_AUTO_TEST_CASE(sizes_have_limits) {
    BOOST_TEST(parsed("graph TD\n" + repeated("n{}\n", max_nodes)).has_value());
    BOOST_TEST(fails_with(parsed("graph TD\n" + repeated("n{}\n", max_nodes + 1)), "2000 nodes"));
    BOOST_TEST(fails_with(parsed("graph TD\n" + repeated("a-->b\n", max_edges + 1)), "4000 edges"));
    BOOST_TEST(fails_with(parsed("graph TD\n" + repeated("subgraph s{}\n", 33)), "32 deep"));
    BOOST_TEST(fails_with(parsed("stateDiagram\n" + repeated("state s{} {{\n", 33)), "32 deep"));
    BOOST_TEST(fails_with(parsed("sequenceDiagram\n" + repeated("loop\n", 33)), "32 deep"));
    BOOST_TEST(fails_with(parsed("graph {" + repeated("{{", 99) + repeated("}}", 100)), "32 deep"));
    BOOST_TEST(fails_with(parsed("graph TD\na[" + repeated("x", 4001) + ']'), "4000 bytes"));
}

BOOST_AUTO_TEST_CASE(prose_is_no_graph) {
    for (const char* text : {"graph of sales", "graph\npaper", "flowchart of the day", "pie", ""})
        BOOST_TEST(!notation::language_of(text).has_value(), text);
    BOOST_TEST((notation::language_of("graph LR {\n}") == Language::dot));
    BOOST_TEST((notation::language_of("```mermaid\npie\n```\n") == Language::mermaid));
}

BOOST_AUTO_TEST_CASE(labels_stay_words_when_they_are_written) {
    Graph graph;
    for (const char* label : {"end", "a \"b\" \\N", "<b>x</b> &amp; #35;", "**x** `y`", "1\n2|]"})
        graph.nodes.push_back({label});
    graph.edges.push_back({0, 1, "p|\"q\" -->"});
    for (const std::string& source : {notation::to_mermaid(graph), notation::to_dot(graph)}) {
        const Graph again = graph_of(source);
        for (std::size_t node = 0; node < graph.nodes.size(); ++node)
            BOOST_TEST(again.nodes.at(node).label == graph.nodes[node].label);
        BOOST_TEST(again.edges.at(0).label == graph.edges[0].label);
    }
}

BOOST_AUTO_TEST_SUITE_END()
