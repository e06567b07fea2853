#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/canvas/canvas.hpp"
#include "common/diagram/ways.hpp"

// Nodes and edges without places: what Mermaid and DOT say, and what a drawn diagram means.
namespace hanji::graph {

using diagram::Way;

inline constexpr int max_nodes = 2000;
inline constexpr int max_edges = 4000;
inline constexpr int max_nesting = 32;
inline constexpr std::size_t max_label_bytes = 4000;

/// In place of an index.
inline constexpr int none = -1;

/// All but `bare`, which is only its words, are closed boxes.
enum class Shape : std::uint8_t { box, round, decision, slanted, doubled, heavy, bare };
enum class Stroke : std::uint8_t { solid, dashed, heavy, invisible };
enum class Head : std::uint8_t { plain, arrow, hollow };

/// A node that is the parent of others is a group: a frame around them, with its label as title.
struct Node {
    /// Printable, but for line feeds.
    std::string label;
    Shape shape = Shape::box;
    bool is_dashed = false;
    int parent = none;
    /// For a group. It holds unless an edge crosses the frame.
    std::optional<Way> direction;
    /// Nodes with the same number would like to stand abreast.
    int peers = none;
    Style pen;
    /// A box that is drawn already. It takes the place of the label and the shape.
    std::optional<Canvas> cells;
};

struct Edge {
    int from = 0;
    int to = 0;
    std::string label;
    Stroke stroke = Stroke::solid;
    /// At `from`, and at `to`.
    std::array<Head, 2> heads = {Head::plain, Head::arrow};
    /// It does not ask for `to` to come after `from`.
    bool is_aside = false;
    Style pen;
    Style label_pen;
};

struct Graph {
    std::string title;
    Way direction = Way::down;
    std::vector<Node> nodes;
    std::vector<Edge> edges;

    /// These fail beyond the limits. The first returns the new node's index.
    Result<int> add(Node node);
    Result<> add(Edge edge);
    /// Whether `node` is `group`, or lies in it at any depth.
    bool is_within(int node, int group) const;
    /// For each node, whether it is a group.
    std::vector<bool> groups() const;
};

}  // namespace hanji::graph
