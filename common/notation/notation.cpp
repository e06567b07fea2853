#include "common/notation/notation.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "common/graph/proof.hpp"
#include "common/notation/parsers.hpp"
#include "common/passage/markdown.hpp"

namespace hanji::notation {
namespace {

/// A source that was copied from a web page has no-break spaces.
std::string with_plain_spacing(std::string_view text) {
    std::string result(text);
    boost::replace_all(result, "\u00A0", " ");
    boost::replace_all(result, "\r\n", "\n");
    std::ranges::replace(result, '\r', '\n');
    return result;
}

std::vector<Fence> mermaid_fences(std::string_view text) {
    std::vector<Fence> fences = fences_of(text);
    std::erase_if(fences, [](const Fence& fence) {
        return fence.language != "mermaid" && fence.language != "{mermaid}";
    });
    return fences;
}

Result<Parsed> parse_fence_or_all(std::string_view text) {
    const std::vector<Fence> fences = mermaid_fences(text);
    if (fences.empty()) return parse_mermaid(text, 1);
    HANJI_ASSIGN(Parsed parsed, parse_mermaid(fences[0].text, fences[0].first_line));
    if (fences.size() > 1) {
        parsed.losses.push_back(
            fmt::format("only the first of its {} mermaid fences is drawn; FILE:{} is the next",
                        fences.size(), fences[1].first_line));
    }
    return parsed;
}

/// A subgraph or a state may be put in another after it has been filled.
Result<> check_nesting(const graph::Graph& graph) {
    for (const graph::Node& node : graph.nodes) {
        int depth = 0;
        for (int at = node.parent; at != graph::none; at = graph.nodes[at].parent) ++depth;
        if (depth > graph::max_nesting)
            return fail("groups nest at most {} deep", graph::max_nesting);
    }
    return {};
}

/// A frame's wall must not look like an edge.
void style_frames(graph::Graph& graph) {
    const bool has_dashes =
        std::ranges::count(graph.edges, graph::Stroke::dashed, &graph::Edge::stroke) > 0;
    for (const graph::Node& member : graph.nodes) {
        if (member.parent == graph::none) continue;
        graph.nodes[member.parent].shape = has_dashes ? graph::Shape::doubled : graph::Shape::box;
        graph.nodes[member.parent].is_dashed = !has_dashes;
    }
}

}  // namespace

std::optional<Language> language_of(std::string_view text) {
    const std::string start = with_plain_spacing(text.substr(0, max_source_bytes));
    if (is_dot(start)) return Language::dot;
    if (is_mermaid(start)) return Language::mermaid;
    Cursor cursor(start, 1);
    cursor.take_any_of(" \t\n");
    const bool is_one_fence =
        cursor.take("```mermaid") && cursor.take_through("```") && !cursor.next_statement();
    return is_one_fence ? std::optional(Language::mermaid) : std::nullopt;
}

std::vector<int> lines_of_mermaid(std::string_view markdown) {
    std::vector<int> lines;
    for (const Fence& fence : mermaid_fences(markdown)) lines.push_back(fence.first_line);
    return lines;
}

Result<Parsed> parse(Language language, std::string_view text) {
    if (text.size() > max_source_bytes)
        return fail("a graph's source has at most {} bytes", max_source_bytes);
    const std::string source = with_plain_spacing(text);
    if (const std::size_t zero = source.find('\0'); zero != std::string::npos)
        return fail("line {}: it is not text, since it has a byte 0",
                    1 + std::ranges::count(source.substr(0, zero), '\n'));
    HANJI_ASSIGN(Parsed parsed,
                 language == Language::dot ? parse_dot(source) : parse_fence_or_all(source));
    if (auto* graph = std::get_if<graph::Graph>(&parsed.diagram)) {
        HANJI_TRY(check_nesting(*graph));
        style_frames(*graph);
    }
    return parsed;
}

Result<graph::Drawing> draw(Language language, std::string_view text,
                            const graph::DrawSettings& settings) {
    HANJI_ASSIGN(const Parsed parsed, parse(language, text));
    HANJI_ASSIGN(graph::Drawing drawing,
                 std::visit([&](const auto& diagram) { return graph::draw(diagram, settings); },
                            parsed.diagram));
    drawing.losses.insert(drawing.losses.begin(), parsed.losses.begin(), parsed.losses.end());
    return drawing;
}

}  // namespace hanji::notation
