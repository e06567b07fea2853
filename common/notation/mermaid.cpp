// What every kind of Mermaid diagram has: front matter, a first word, and styling.

#include <algorithm>

#include "common/notation/labels.hpp"
#include "common/notation/parsers.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji::notation {
namespace {

using graph::Way;

/// Returns its title, as it is written.
Result<std::string_view> take_front_matter(Cursor& cursor) {
    cursor.skip_space();
    const Cursor start = cursor;
    std::string_view title;
    if (!cursor.take_word("---")) return title;
    const std::size_t indent = Cursor(cursor).take_any_of("\n \t").size();
    while (cursor.take("\n")) {
        // A key that is further in belongs to another.
        const bool is_outermost = cursor.take_any_of(" \t").size() < indent;
        if (cursor.take_word("---")) return title;
        const bool is_title = is_outermost && cursor.take("title:");
        const std::string_view value = cursor.take_rest_of_line();
        const bool is_quoted = value.size() > 1 && value.front() == '\'' && value.back() == '\'';
        if (is_title) title = is_quoted ? value.substr(1, value.size() - 2) : value;
    }
    cursor = start;
    return fail("the front matter has no closing ---");
}

std::string_view take_kind(Cursor& cursor) {
    cursor.skip_space();
    const std::string_view kind = cursor.take_none_of(" \t\n;:");
    cursor.skip_blanks();
    return kind;
}

bool is_flowchart(std::string_view kind) {
    return kind == "graph" || kind == "flowchart" || kind == "flowchart-elk" ||
           kind == "flowchart-v2";
}

/// No prose begins with these.
bool is_unmistakable(std::string_view kind) {
    return kind.ends_with("Diagram") || kind.ends_with("Diagram-v2") || kind == "gitGraph" ||
           kind == "quadrantChart";
}

bool is_other_kind(std::string_view kind) {
    constexpr std::string_view others =
        " architecture block gantt info journey kanban mindmap packet pie radar requirement sankey "
        "timeline treemap xychart zenuml ";
    return is_unmistakable(kind) || kind.starts_with("C4") || kind.ends_with("-beta") ||
           is_among(kind, others);
}

Result<Parsed> parse_all(Cursor& cursor) {
    HANJI_ASSIGN(const std::string title, take_front_matter(cursor).and_then(mermaid_label));
    cursor.skip_space();
    const Cursor start = cursor;
    const std::string_view kind = take_kind(cursor);
    const auto titled = [&](auto diagram) {
        if (diagram.title.empty()) diagram.title = title;
        return Parsed{std::move(diagram)};
    };
    if (is_flowchart(kind)) return parse_flowchart(cursor).map(titled);
    if (kind == "stateDiagram" || kind == "stateDiagram-v2")
        return parse_states(cursor).map(titled);
    if (kind == "sequenceDiagram") return parse_sequence(cursor).map(titled);
    if (!is_other_kind(kind)) return start.expected("flowchart, stateDiagram or sequenceDiagram");
    return fail("Hanji draws Mermaid's flowchart, stateDiagram and sequenceDiagram, but not its {}",
                quoted_excerpt(kind));
}

}  // namespace

bool is_mermaid(std::string_view text) {
    Cursor cursor(text, 1);
    if (!take_front_matter(cursor)) return false;
    const std::string_view kind = take_kind(cursor);
    const bool has_direction =
        is_flowchart(kind) && direction_named(Cursor(cursor).take_none_of(" \t\n;"));
    if (has_direction) return true;
    if (!cursor.is_at_end_of_statement()) return false;
    return is_unmistakable(kind) ||
           (is_flowchart(kind) && cursor.rest().find("-->") != std::string::npos);
}

Result<Parsed> parse_mermaid(std::string_view text, int first_line) {
    Cursor cursor(text, first_line);
    auto parsed = parse_all(cursor);
    return at_place(fmt::format("line {}", cursor.line()), std::move(parsed));
}

std::optional<Way> direction_named(std::string_view name) {
    if (name == "TB" || name == "TD" || name == "v") return Way::down;
    if (name == "BT" || name == "^") return Way::up;
    if (name == "LR" || name == ">") return Way::right;
    if (name == "RL" || name == "<") return Way::left;
    return std::nullopt;
}

bool skip_decoration(Cursor& cursor) {
    Cursor ahead = cursor;
    if (ahead.take("accTitle") || ahead.take("accDescr")) {
        ahead.skip_blanks();
        if (ahead.take(":")) {
            ahead.take_rest_of_line();
        } else if (!ahead.take("{") || !ahead.take_through("}")) {
            return false;
        }
        return cursor = ahead, true;
    }
    constexpr std::array words = {"style", "classDef", "class", "linkStyle", "click"};
    // A node may have such a name too.
    if (std::ranges::none_of(words, [&](const char* word) { return ahead.take_word(word); }) ||
        ahead.is_at_end_of_statement() || ahead.is_at_any_of("-=&[({:"))
        return false;
    // Styles have semicolons of their own, but a whole graph may also stand on one line.
    const std::string_view line = ahead.rest_of_line();
    const bool has_more =
        line.find("--") != std::string_view::npos && line.find('"') == std::string_view::npos;
    ahead.take_none_of(has_more ? "\n;" : "\n");
    return cursor = ahead, true;
}

}  // namespace hanji::notation
