// Writes a graph down, as somebody would who is going to edit it.

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "common/graph/indices.hpp"
#include "common/notation/notation.hpp"
#include "common/text/unicode.hpp"

namespace hanji::notation {
namespace {

using namespace graph;

std::string_view name_of(Way direction) {
    constexpr std::array names = {"BT", "LR", "TB", "RL"};
    return names[diagram::index_of(direction)];
}

/// From the first words of each label. None is a keyword of either language.
std::vector<std::string> ids_of(const Graph& graph) {
    constexpr std::size_t long_enough = 12;
    std::set<std::string> taken = {
        "call", "class", "classdef",  "click", "default",  "digraph",     "direction",
        "edge", "end",   "flowchart", "graph", "href",     "interpolate", "linkstyle",
        "node", "o",     "strict",    "style", "subgraph", "v",           "x"};
    std::vector<std::string> ids;
    for (const Node& node : graph.nodes) {
        std::string stem;
        for (const char byte : ascii_lower(node.label) + ' ') {
            const bool is_letter =
                (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9' && !stem.empty());
            if (!is_letter && stem.size() >= long_enough) break;
            if (is_letter || (!stem.empty() && stem.back() != '_')) stem += is_letter ? byte : '_';
        }
        if (stem.ends_with('_')) stem.pop_back();
        // In DOT, such a name would make a cluster of its own accord.
        if (stem.empty() || stem.starts_with("cluster")) stem.insert(0, "n");
        std::string id = stem;
        for (int number = 2; !taken.insert(id).second; ++number)
            id = fmt::format("{}_{}", stem, number);
        ids.push_back(std::move(id));
    }
    return ids;
}

/// Calls `node` for each that is no group, and `open` and `close` around the members of the others.
template <class Visit, class Open, class Close>
void walk(const Graph& graph, int group, int depth, Visit& node, Open& open, Close& close) {
    const std::string indent(std::size_t{4} * depth, ' ');
    for (const int index : indices_of(graph.nodes)) {
        if (graph.nodes[index].parent != group) continue;
        if (std::ranges::count(graph.nodes, index, &Node::parent) == 0) {
            node(indent, index);
            continue;
        }
        open(indent, index);
        walk(graph, index, depth + 1, node, open, close);
        close(indent);
    }
}

std::string for_mermaid(std::string_view label) {
    std::string text;
    for (const char byte : label.empty() ? " " : label) {
        const bool is_markup =
            std::string_view("\"#&<>`*\\").find(byte) != std::string_view::npos ||
            (byte == '-' && text.ends_with(":fa"));
        text += byte == '\n' ? "<br>"
                : is_markup  ? fmt::format("#{};", int{byte})
                             : std::string(1, byte);
    }
    return '"' + text + '"';
}

std::string for_dot(std::string_view label) {
    std::string text;
    for (const char byte : label) {
        if (byte == '"' || byte == '\\') text += '\\';
        text += byte == '\n' ? "\\n" : byte == '&' ? "&amp;" : std::string(1, byte);
    }
    return '"' + text + '"';
}

std::string mermaid_link(const Edge& edge) {
    const bool has_head = edge.heads[1] != Head::plain;
    constexpr std::array plain = {"---", "-.-", "===", "~~~"};
    constexpr std::array headed = {"-->", "-.->", "==>", "~~~"};
    return fmt::format("{}{}{}", edge.heads[0] != Head::plain ? "<" : "",
                       (has_head ? headed : plain)[static_cast<int>(edge.stroke)],
                       edge.label.empty() ? "" : '|' + for_mermaid(edge.label) + '|');
}

std::string dot_attributes(const std::vector<std::string>& attributes) {
    return attributes.empty() ? "" : fmt::format(" [{}]", fmt::join(attributes, ", "));
}

/// An edge of a group is one of a node in it, cut off at the frame.
std::string dot_edge(const Graph& graph, const Edge& edge, const std::vector<std::string>& ids) {
    std::vector<std::string> attributes;
    const auto node_for = [&](int end, std::string_view clip) {
        int node = end;
        for (auto member = graph.nodes.begin();
             (member = std::ranges::find(graph.nodes, node, &Node::parent)) != graph.nodes.end();)
            node = static_cast<int>(member - graph.nodes.begin());
        if (node != end) attributes.push_back(fmt::format("{}=cluster_{}", clip, ids[end]));
        return ids[node];
    };
    const std::string from = node_for(edge.from, "ltail");
    const std::string to = node_for(edge.to, "lhead");
    if (!edge.label.empty()) attributes.push_back("label=" + for_dot(edge.label));
    constexpr std::array styles = {"", "style=dashed", "style=bold", "style=invis"};
    if (edge.stroke != Stroke::solid)
        attributes.emplace_back(styles[static_cast<int>(edge.stroke)]);
    if (edge.heads[0] != Head::plain) attributes.emplace_back("dir=both");
    if (edge.heads[1] == Head::plain) attributes.emplace_back("dir=none");
    if (edge.heads[1] == Head::hollow) attributes.emplace_back("arrowhead=empty");
    return fmt::format("    {} -> {}{}\n", from, to, dot_attributes(attributes));
}

}  // namespace

std::string to_mermaid(const Graph& graph) {
    const std::vector<std::string> ids = ids_of(graph);
    std::string text = fmt::format("flowchart {}\n", name_of(graph.direction));
    auto node = [&](const std::string& indent, int index) {
        constexpr std::array forms = {"[{}]",
                                      "({})",
                                      "{{{}}}",
                                      "{{{{{}}}}}",
                                      "[[{}]]",
                                      "[({})]",
                                      "@{{ shape: text, label: {} }}"};
        const Node& it = graph.nodes[index];
        text +=
            indent + ids[index] +
            fmt::format(fmt::runtime(forms[static_cast<int>(it.shape)]), for_mermaid(it.label)) +
            '\n';
    };
    auto open = [&](const std::string& indent, int index) {
        text += fmt::format("{}subgraph {}[{}]\n", indent, ids[index],
                            for_mermaid(graph.nodes[index].label));
    };
    auto close = [&](const std::string& indent) { text += indent + "end\n"; };
    walk(graph, none, 1, node, open, close);
    for (const Edge& edge : graph.edges)
        text += fmt::format("    {} {} {}\n", ids[edge.from], mermaid_link(edge), ids[edge.to]);
    return text;
}

std::string to_dot(const Graph& graph) {
    const std::vector<std::string> ids = ids_of(graph);
    const std::vector<bool> is_group = graph.groups();
    const bool is_compound = std::ranges::any_of(
        graph.edges, [&](const Edge& edge) { return is_group[edge.from] || is_group[edge.to]; });
    std::string text =
        fmt::format("digraph {{\n    rankdir={}\n{}    node [shape=box]\n",
                    name_of(graph.direction), is_compound ? "    compound=true\n" : "");
    auto node = [&](const std::string& indent, int index) {
        constexpr std::array shapes = {
            "",           "style=rounded",  "shape=diamond", "shape=hexagon", "peripheries=2",
            "style=bold", "shape=plaintext"};
        const Node& it = graph.nodes[index];
        std::vector<std::string> attributes = {"label=" + for_dot(it.label)};
        if (it.shape != Shape::box) attributes.emplace_back(shapes[static_cast<int>(it.shape)]);
        if (it.shape == Shape::box && it.is_dashed) attributes.emplace_back("style=dashed");
        text += indent + ids[index] + dot_attributes(attributes) + '\n';
    };
    auto open = [&](const std::string& indent, int index) {
        text += fmt::format("{0}subgraph cluster_{1} {{\n{0}    label={2}\n", indent, ids[index],
                            for_dot(graph.nodes[index].label));
    };
    auto close = [&](const std::string& indent) { text += indent + "}\n"; };
    walk(graph, none, 1, node, open, close);
    for (const Edge& edge : graph.edges) text += dot_edge(graph, edge, ids);
    return text + "}\n";
}

}  // namespace hanji::notation
