#include "common/graph/proof.hpp"

#include <algorithm>
#include <set>

#include "common/graph/indices.hpp"
#include "common/graph/reading.hpp"
#include "common/text/unicode.hpp"

namespace hanji::graph {
namespace {

/// A larger drawing takes too long to read, and is taken on trust.
constexpr std::int64_t max_read_cells = 250'000;

/// Where its boxes are, in reading order.
std::vector<Rect> walls_of(const Graph& graph, std::vector<Rect> places) {
    for (const int node : indices_of(places)) {
        if (graph.nodes[node].shape == Shape::bare) places[node] = {};
    }
    std::erase(places, Rect{});
    std::ranges::sort(places, {}, &Rect::origin);
    return places;
}

/// For each edge that has a box, the corners of its two boxes, and whether it has a head there.
using Joints = std::multiset<std::array<std::pair<Point, bool>, 2>>;

void add_joint(const Graph& graph, std::span<const Rect> places, const Edge& edge, Joints& joints) {
    constexpr Point nowhere{-1, -1};
    const auto end = [&](int node, Head head) {
        return std::pair(graph.nodes[node].shape == Shape::bare ? nowhere : places[node].origin(),
                         head != Head::plain);
    };
    std::array ends = {end(edge.from, edge.heads[0]), end(edge.to, edge.heads[1])};
    std::ranges::sort(ends);
    if (ends[1].first != nowhere) joints.insert(ends);
}

bool is_faithful(const Graph& graph, const Layout& layout, const Canvas& canvas) {
    if (canvas.bounds().area() > max_read_cells) return true;
    const diagram::Boxes boxes{diagram::Grid(canvas)};
    const std::vector<Rect> walls = boxes.within(canvas.bounds());
    if (walls != walls_of(graph, layout.boxes)) return false;
    const auto reading = read(boxes, walls);
    if (!reading) return false;

    Joints wanted;
    for (const int edge : indices_of(graph.edges)) {
        if (!layout.routes[edge].corners.empty())
            add_joint(graph, layout.boxes, graph.edges[edge], wanted);
    }
    Joints found;
    for (const Edge& edge : reading->graph.edges)
        add_joint(reading->graph, reading->places, edge, found);
    return found == wanted;
}

Result<Proof> try_with(const Graph& graph, const DrawSettings& settings) {
    Proof proof;
    HANJI_ASSIGN(proof.layout, lay_out(graph, settings));
    HANJI_ASSIGN(proof.canvas, paint(graph, proof.layout, settings.in_ascii));
    proof.is_faithful = is_faithful(graph, proof.layout, proof.canvas);
    return proof;
}

}  // namespace

Result<Proof> make_proof(const Graph& graph, const DrawSettings& settings) {
    HANJI_ASSIGN(Proof usual, try_with(graph, settings));
    if (usual.is_faithful) return usual;
    DrawSettings apart = settings;
    apart.has_fans = false;
    auto careful = try_with(graph, apart);
    return careful && careful->is_faithful ? *std::move(careful) : std::move(usual);
}

Result<Drawing> draw(const Graph& graph, const DrawSettings& settings) {
    if (graph.nodes.empty()) return fail("the graph has no nodes");
    HANJI_ASSIGN(const Proof proof, make_proof(graph, settings));
    const Layout& layout = proof.layout;
    Drawing drawing{proof.canvas};
    if (!proof.is_faithful)
        drawing.remarks.emplace_back(
            "some of its lines are so tangled that the diagram tools will misread them");
    if (layout.is_turned) {
        drawing.remarks.push_back(
            fmt::format("it is turned to fit {} columns; a larger --width keeps its direction",
                        settings.width));
    }
    for (const int index : indices_of(graph.edges)) {
        const Edge& edge = graph.edges[index];
        if (edge.stroke == Stroke::invisible || !layout.routes[index].corners.empty()) continue;
        drawing.losses.push_back(
            fmt::format("the edge from {} to {} is left out, since one is a frame around or beside "
                        "the other",
                        quoted_excerpt(in_one_row(graph.nodes[edge.from].label)),
                        quoted_excerpt(in_one_row(graph.nodes[edge.to].label))));
    }
    HANJI_TRY(finish(drawing, graph.title, settings));
    return drawing;
}

}  // namespace hanji::graph
