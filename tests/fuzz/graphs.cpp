#include "tests/fuzz/graphs.hpp"

#include "common/notation/notation.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/must.hpp"

namespace hanji::fuzz {

void run_graphs(std::string_view bytes) {
    using notation::Language;
    const graph::DrawSettings settings{bytes.size() % 2 == 0 ? 100 : 20, bytes.size() % 3 == 0};
    const Language language = notation::language_of(bytes).value_or(
        bytes.size() % 2 == 0 ? Language::dot : Language::mermaid);
    const auto drawing = draw(language, bytes, settings);
    if (!drawing) {
        require(is_printable(drawing.error().message), "a control character has got through");
        require(!drawing.error().message.starts_with("the title"),
                "the layout has forgotten a title");
    }
    if (language == Language::dot)
        require(parse(Language::dot, "graph{a}").has_value(), "one text has spoilt the next");
}

std::vector<std::string> graph_seeds() {
    return {
        "---\ntitle: T\n---\n%%{init: {}}%%\nflowchart LR\n"
        "A[\"`**a**\nb`\"] & B((b)) e1@-->|x #amp;| C{c} -. y .-> A\n"
        "subgraph s[Title]\ndirection BT\nsubgraph t\nC ==> C\nend\n"
        "D@{ shape: cyl, label: \"d<br>\" }:::k\nend\n"
        "B o--x s\nA ~~~ D\nstyle A fill:#f9f\n",
        "stateDiagram-v2\n[*] --> A\nstate \"Long\" as A\n"
        "state B {\n[*] --> C: go\n--\nstate f <<fork>>\n}\n"
        "A --> B\nC --> A\nA: more\nnote left of A\nhi\nend note\nB --> [*]\n",
        "```mermaid\nsequenceDiagram\nautonumber 2 3\nbox Red Team\nactor A as Ann\nend\n"
        "A->>+B: hi\nalt x\ncreate participant C\nB--)C: new\n"
        "else y\nloop\nC-xC: self\nend\nend\n"
        "Note over A,C: n\ndestroy C\nB<<-->>-C: bye\nnote left of A: l\n```\n",
        "/* c */ digraph g { rankdir=RL; compound=true; label=\"\\G\"; subgraph cluster_a { "
        "label=<<b>A</b>>; a [shape=record label=\"{<p>x|y}\"]; subgraph cluster_b { b } } "
        "{rank=same; c d} a:p -> {b c} -> d [label=\"\\T\\l\" dir=both style=dashed]; "
        "d -> a [lhead=cluster_a]; d -> d; e [style=invis]; e -> a }"};
}

}  // namespace hanji::fuzz
