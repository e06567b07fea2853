// What a graph in DOT means, once Graphviz's library has read it.

#include <algorithm>

#include "common/diagram/label_lines.hpp"
#include "common/notation/cgraph.hpp"
#include "common/notation/labels.hpp"
#include "common/notation/parsers.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji::notation {
namespace {

using namespace graph;

/// The library's own string, which knows whether it is HTML. Null if it is not declared.
char* raw_attribute(void* object, std::string name) {
    return agget(object, name.data());
}

std::string_view attribute(void* object, const char* name) {
    const char* value = raw_attribute(object, name);
    return value != nullptr ? value : "";
}

bool has_style(void* object, std::string_view style) {
    return attribute(object, "style").find(style) != std::string_view::npos;
}

/// In any letter case.
bool is_one_of(std::string_view word, std::string_view words) {
    return is_among(ascii_lower(word), words);
}

/// Each field of a record becomes a line, without the name of its port.
std::string without_escapes(std::string_view text, void* object, bool is_record) {
    std::string plain;
    for (Cursor cursor(text, 1); !cursor.rest().empty() && plain.size() <= max_source_bytes;) {
        const char next = cursor.take(1).front();
        if (next == '\\' && !cursor.rest().empty()) {
            const char code = cursor.take(1).front();
            const bool is_edge = AGTYPE(object) >= AGOUTEDGE;
            if (code == 'n' || code == 'l' || code == 'r') {
                plain += '\n';
            } else if (is_edge && (code == 'T' || code == 'H')) {
                auto* edge = static_cast<Agedge_t*>(object);
                plain += agnameof(code == 'T' ? agtail(edge) : aghead(edge));
            } else if (code == 'G' || code == 'N') {
                plain += agnameof(code == 'N' && !is_edge ? object : agraphof(object));
            } else {
                plain += code;
            }
        } else if (!is_record || std::string_view("{}|<\n").find(next) == std::string_view::npos) {
            plain += next;
        } else if (next == '<') {
            cursor.take_none_of(">");
            cursor.take(1);
        } else if (next != '\n') {
            plain.erase(plain.find_last_not_of(" \t\n") + 1);
            plain += '\n';
        }
    }
    return plain;
}

Result<std::string> label_of(void* object, const char* name, bool is_record = false) {
    char* text = raw_attribute(object, name);
    if (text == nullptr) return "";
    if (aghtmlstr(text) != 0) return html_label(text);
    // A name that stands for the label may have line breaks of its own.
    const bool is_name = std::string_view(text) == "\\N" && AGTYPE(object) == AGNODE;
    return plain_label(without_escapes(is_name ? agnameof(object) : text, object, is_record));
}

Shape shape_of(Agnode_t* node) {
    const std::string_view name = attribute(node, "shape");
    if (is_one_of(name, " diamond mdiamond ")) return Shape::decision;
    if (is_one_of(name, " hexagon octagon parallelogram trapezium invtrapezium house invhouse "))
        return Shape::slanted;
    if (is_one_of(name, " doublecircle doubleoctagon tripleoctagon msquare mcircle ") ||
        to_number<int>(attribute(node, "peripheries")) > 1)
        return Shape::doubled;
    if (name == "cylinder" || has_style(node, "bold")) return Shape::heavy;
    const bool is_round = name.empty() || has_style(node, "rounded") ||
                          is_one_of(name, " ellipse oval circle egg point mrecord ");
    return is_round ? Shape::round : Shape::box;
}

Head head_of(Agedge_t* edge, const char* end, bool is_wanted) {
    const std::string_view name = attribute(edge, end);
    if (!is_wanted || name == "none") return Head::plain;
    const bool is_hollow = name.ends_with("empty") || (name.starts_with('o') && name != "open");
    return is_hollow ? Head::hollow : Head::arrow;
}

/// The library keeps some of its sets in the order of their addresses.
template <class Object>
void sort_as_written(std::vector<Object*>& objects) {
    std::ranges::sort(objects, {}, [](Object* object) -> std::uint64_t { return AGSEQ(object); });
}

class Converter {
public:
    explicit Converter(Agraph_t* root) : root_(root) {}

    Result<Graph> convert() && {
        graph_.direction = direction_named(attribute(root_, "rankdir")).value_or(Way::down);
        HANJI_ASSIGN(graph_.title, label_of(root_, "label"));
        HANJI_TRY(note_subgraphs(root_, nullptr, 0));
        std::vector<Agedge_t*> edges;
        for (Agnode_t* node = agfstnode(root_); node != nullptr; node = agnxtnode(root_, node)) {
            HANJI_TRY(at_place(quoted_excerpt(agnameof(node)), add_node(node)));
            for (Agedge_t* edge = agfstout(root_, node); edge != nullptr;
                 edge = agnxtout(root_, edge))
                edges.push_back(edge);
        }
        sort_as_written(edges);
        for (Agedge_t* edge : edges) HANJI_TRY(add_edge(edge));
        return std::move(graph_);
    }

private:
    /// A node belongs to the innermost of the first clusters that have it.
    Result<> note_subgraphs(Agraph_t* parent, Agraph_t* around, int depth) {
        if (depth > max_nesting) return fail("subgraphs nest at most {} deep", max_nesting);
        std::vector<Agraph_t*> subgraphs;
        for (Agraph_t* each = agfstsubg(parent); each != nullptr; each = agnxtsubg(each))
            subgraphs.push_back(each);
        sort_as_written(subgraphs);
        for (Agraph_t* each : subgraphs) {
            const bool is_cluster = (ascii_lower(agnameof(each)).starts_with("cluster") ||
                                     attribute(each, "cluster") == "true") &&
                                    !has_style(each, "invis");
            HANJI_TRY(note_subgraphs(each, is_cluster ? each : around, depth + 1));
            if (is_cluster) cluster_of_[each] = around;
            if (is_cluster) clusters_named_[agnameof(each)] = each;
            const bool has_peers =
                attribute(each, "rank") == "same" && attribute(parent, "rank") != "same";
            for (Agnode_t* node = agfstnode(each); node != nullptr; node = agnxtnode(each, node)) {
                if (is_cluster) cluster_of_.emplace(node, each);
                if (has_peers) peers_.emplace(node, static_cast<int>(AGSEQ(each)));
            }
        }
        return {};
    }

    /// A cluster is added with its first node.
    Result<int> group_around(void* object) {
        Agraph_t* cluster = cluster_of_[object];
        if (cluster == nullptr) return none;
        if (index_of_.contains(cluster)) return index_of_[cluster];
        Node group;
        HANJI_ASSIGN(group.parent, group_around(cluster));
        HANJI_ASSIGN(group.label, label_of(cluster, "label"));
        HANJI_ASSIGN(index_of_[cluster], graph_.add(std::move(group)));
        return index_of_[cluster];
    }

    Result<> add_node(Agnode_t* source) {
        Node node{.shape = shape_of(source),
                  .is_dashed = has_style(source, "dashed") || has_style(source, "dotted"),
                  .peers = peers_.contains(source) ? peers_[source] : none};
        const std::string_view shape = attribute(source, "shape");
        HANJI_ASSIGN(node.parent, group_around(source));
        HANJI_ASSIGN(node.label, label_of(source, "label", is_one_of(shape, " record mrecord ")));
        HANJI_ASSIGN(const std::string outer, label_of(source, "xlabel"));
        if (shape == "point") node.label = "●";
        if (!outer.empty()) diagram::add_label_line(node.label, outer);
        const bool is_unseen = node.label.empty() && is_one_of(shape, " none plain plaintext ");
        if (has_style(source, "invis") || is_unseen)
            node = {.shape = Shape::bare, .parent = node.parent, .peers = node.peers};
        HANJI_ASSIGN(index_of_[source], graph_.add(std::move(node)));
        return {};
    }

    /// With `compound`, an edge may end at a cluster that holds just that end.
    int end_of(Agedge_t* edge, Agnode_t* end, Agnode_t* other, const char* clip) {
        const auto cluster = clusters_named_.find(attribute(edge, clip));
        if (attribute(root_, "compound") != "true" || cluster == clusters_named_.end() ||
            !index_of_.contains(cluster->second))
            return index_of_[end];
        const int group = index_of_[cluster->second];
        const bool is_sound =
            graph_.is_within(index_of_[end], group) && !graph_.is_within(index_of_[other], group);
        return is_sound ? group : index_of_[end];
    }

    Result<> add_edge(Agedge_t* source) {
        std::string_view direction = attribute(source, "dir");
        if (direction.empty()) direction = agisdirected(root_) != 0 ? "forward" : "none";
        Edge edge{.from = end_of(source, agtail(source), aghead(source), "ltail"),
                  .to = end_of(source, aghead(source), agtail(source), "lhead"),
                  .heads = {head_of(source, "arrowtail", is_one_of(direction, " back both ")),
                            head_of(source, "arrowhead", is_one_of(direction, " forward both "))},
                  .is_aside = attribute(source, "constraint") == "false"};
        if (has_style(source, "bold")) edge.stroke = Stroke::heavy;
        if (has_style(source, "dashed") || has_style(source, "dotted"))
            edge.stroke = Stroke::dashed;
        if (has_style(source, "invis")) edge.stroke = Stroke::invisible;
        for (const char* name : {"taillabel", "label", "xlabel", "headlabel"}) {
            HANJI_ASSIGN(const std::string part, label_of(source, name));
            if (!part.empty()) diagram::add_label_line(edge.label, part);
        }
        return graph_.add(std::move(edge));
    }

    Agraph_t* root_;
    Graph graph_;
    /// These two are for nodes and clusters alike.
    std::map<void*, Agraph_t*> cluster_of_;
    std::map<void*, int> index_of_;
    std::map<std::string_view, Agraph_t*> clusters_named_;
    std::map<Agnode_t*, int> peers_;
};

}  // namespace

bool is_dot(std::string_view text) {
    Cursor cursor(text, 1);
    const auto next_word = [&] {
        for (cursor.take_any_of(" \t\n");; cursor.take_any_of(" \t\n")) {
            if (cursor.take("#") || cursor.take("//")) {
                cursor.take_rest_of_line();
            } else if (!cursor.take("/*") || !cursor.take_through("*/")) {
                break;
            }
        }
        if (cursor.take("\"")) return std::string(cursor.take_through("\"").value_or(""));
        return ascii_lower(cursor.take_none_of(" \t\n{\""));
    };
    std::string kind = next_word();
    if (kind == "strict") kind = next_word();
    if (kind != "graph" && kind != "digraph") return false;
    next_word();
    return cursor.peek() == '{' || (next_word().empty() && cursor.peek() == '{');
}

Result<Parsed> parse_dot(std::string_view text) {
    std::optional<Parsed> parsed;
    int graphs = 0;
    HANJI_TRY(read_with_cgraph(text, [&](Agraph_t* root) -> Result<> {
        if (++graphs > 1) return {};
        HANJI_ASSIGN(Graph graph, Converter(root).convert());
        parsed.emplace(std::move(graph));
        return {};
    }));
    if (!parsed) return fail("there is no graph in it");
    if (graphs > 1)
        parsed->losses.push_back(fmt::format("only the first of its {} graphs is drawn", graphs));
    return *std::move(parsed);
}

}  // namespace hanji::notation
