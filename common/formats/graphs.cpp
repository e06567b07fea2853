// Mermaid and DOT. Reading one draws its graph, and writing one reads the graph from the cells.

#include "common/formats/codecs.hpp"
#include "common/formats/text_form.hpp"
#include "common/graph/indices.hpp"
#include "common/graph/reading.hpp"
#include "common/notation/notation.hpp"

namespace hanji {
namespace {

using notation::Language;

Result<Original> read_graph(Language language, std::string_view bytes, const ReadSettings& settings,
                            Losses& losses) {
    const Encoding encoding = choose_encoding(bytes, settings, losses);
    take_trailer(bytes);
    HANJI_ASSIGN(graph::Drawing drawing,
                 draw(language, decode_text(bytes, encoding).text,
                      {settings.width.value_or(graph::usual_width), settings.in_ascii}));
    for (const std::string& remark : drawing.remarks) losses.remark(remark);
    for (const std::string& loss : drawing.losses) losses.add(loss);
    return Original{Artwork(std::move(drawing.canvas))};
}

/// Neither language has a line that ends at nothing.
void drop_loose_ends(graph::Reading& reading, Losses& losses) {
    graph::Graph& graph = reading.graph;
    std::vector<int> new_index;
    std::vector<graph::Node> nodes;
    for (graph::Node& node : graph.nodes) {
        const bool is_nothing = node.shape == graph::Shape::bare && node.label.empty();
        new_index.push_back(is_nothing ? graph::none : graph::count_of(nodes));
        if (node.parent != graph::none) node.parent = new_index[node.parent];
        if (!is_nothing) nodes.push_back(std::move(node));
    }
    graph.nodes = std::move(nodes);
    for (const int index : graph::indices_of(graph.edges)) {
        graph::Edge& edge = graph.edges[index];
        edge.from = new_index[edge.from];
        edge.to = new_index[edge.to];
        if (std::min(edge.from, edge.to) != graph::none) continue;
        const auto& parts = reading.connections[index].parts;
        losses.add("lines that end at no box or word are left out",
                   (edge.to == graph::none ? parts.back() : parts.front()).cells.front(),
                   edge.label);
    }
    std::erase_if(graph.edges,
                  [](const auto& edge) { return std::min(edge.from, edge.to) == graph::none; });
}

void note_what_the_graph_lacks(const diagram::Boxes& boxes, const graph::Reading& reading,
                               Losses& losses) {
    const Canvas& canvas = boxes.grid().canvas();
    diagram::Sheet sheet(boxes, canvas.size());
    lift_edges(sheet, reading);
    lift_nodes(sheet, boxes, reading);
    const diagram::Grid rest = sheet.grid();
    Rect phrase;
    for_each_mark(rest, canvas.bounds(), [&](Point place) {
        if (!rest.is_text(place)) return losses.add("lines that join no boxes are left out", place);
        if (phrase.contains(place)) return;
        phrase = rest.phrase_at(place);
        losses.add("words that belong to no box or line are left out", phrase.origin(),
                   rest.text_of(phrase));
    });
    for_each_mark(boxes.grid(), canvas.bounds(), [&](Point place) {
        if (canvas.at(place).style() != Style{})
            losses.add("colours and attributes are left out", place);
    });
}

Result<graph::Graph> graph_in(const Picture& picture, Losses& losses) {
    const diagram::Boxes boxes{diagram::Grid(picture.canvas), 10 * diagram::max_steps};
    const std::vector<Rect> all = boxes.within(picture.canvas.bounds());
    HANJI_TRY(boxes.check_steps());
    if (all.empty()) return fail("there are no boxes in it to make a graph of");
    HANJI_ASSIGN(graph::Reading reading, graph::read(boxes, all));
    note_what_the_graph_lacks(boxes, reading, losses);
    drop_loose_ends(reading, losses);
    return std::move(reading.graph);
}

}  // namespace

Result<Original> read_mermaid(std::string_view bytes, const ReadSettings& settings,
                              Losses& losses) {
    return read_graph(Language::mermaid, bytes, settings, losses);
}

Result<Original> read_dot(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    return read_graph(Language::dot, bytes, settings, losses);
}

Result<std::string> write_mermaid(const Picture& picture, const WriteSettings& /*settings*/,
                                  Losses& losses) {
    return graph_in(picture, losses).map(notation::to_mermaid);
}

Result<std::string> write_dot(const Picture& picture, const WriteSettings& /*settings*/,
                              Losses& losses) {
    return graph_in(picture, losses).map(notation::to_dot);
}

}  // namespace hanji
