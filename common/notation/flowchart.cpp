// Mermaid's flowcharts.

#include <algorithm>
#include <set>

#include "common/notation/labels.hpp"
#include "common/notation/parsers.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji::notation {
namespace {

using namespace graph;

struct Brackets {
    std::string_view open;
    std::string_view close;
    Shape shape;
};

/// A longer opening comes before those that it starts with.
constexpr auto brackets = std::to_array<Brackets>({{"(((", ")))", Shape::doubled},
                                                   {"((", "))", Shape::round},
                                                   {"([", "])", Shape::round},
                                                   {"(-", "-)", Shape::round},
                                                   {"(", ")", Shape::round},
                                                   {"[[", "]]", Shape::doubled},
                                                   {"[(", ")]", Shape::heavy},
                                                   {"[/", "/]", Shape::slanted},
                                                   {"[/", "\\]", Shape::slanted},
                                                   {"[\\", "\\]", Shape::slanted},
                                                   {"[\\", "/]", Shape::slanted},
                                                   {"[", "]", Shape::box},
                                                   {">", "]", Shape::box},
                                                   {"{{", "}}", Shape::slanted},
                                                   {"{", "}", Shape::decision}});

Shape shape_named(std::string_view name) {
    constexpr auto names = std::to_array<std::pair<Shape, std::string_view>>(
        {{Shape::round,
          " rounded event stadium pill terminal circle circ sm-circ small-circle "
          "start f-circ filled-circle junction delay cloud "},
         {Shape::decision, " diam diamond decision question "},
         {Shape::slanted,
          " hex hexagon prepare lean-r lean-right in-out lean-l lean-left out-in "
          "trap-b trapezoid priority trap-t inv-trapezoid manual "},
         {Shape::doubled,
          " fr-rect subproc subprocess subroutine framed-rectangle dbl-circ "
          "double-circle fr-circ framed-circle stop "},
         {Shape::heavy, " cyl cylinder database db h-cyl das lin-cyl disk fork join "}});
    for (const auto& [shape, known] : names) {
        if (is_among(name, known)) return shape;
    }
    return Shape::box;
}

/// The length of the link's last part, such as `-->` or `-.-x`, that the text starts with, or 0.
std::size_t link_length(std::string_view text, char stroke) {
    Cursor cursor(text, 1);
    const auto has_head = [&] { return cursor.take(">") || cursor.take("x") || cursor.take("o"); };
    bool is_link = false;
    if (stroke == '.') {
        cursor.take("-");
        is_link = !cursor.take_any_of(".").empty() && cursor.take("-");
        has_head();
    } else {
        const std::size_t strokes = cursor.take_any_of({&stroke, 1}).size();
        is_link = strokes >= 2 && ((stroke != '~' && has_head()) || strokes >= 3);
    }
    return is_link ? text.size() - cursor.rest().size() : 0;
}

class FlowchartParser {
public:
    explicit FlowchartParser(Cursor& cursor) : cursor_(cursor) {}

    Result<Graph> parse() && {
        if (!cursor_.is_at_end_of_statement()) {
            HANJI_ASSIGN(graph_.direction, take_direction());
        }
        while (cursor_.next_statement()) HANJI_TRY(statement());
        if (open_.empty()) return std::move(graph_);
        cursor_ = open_.back().start;
        return fail("this subgraph has no end");
    }

private:
    struct Subgraph {
        int node = 0;
        Cursor start;
        std::vector<int> mentioned;
    };

    Result<Way> take_direction() {
        const Cursor start = cursor_;
        if (const auto way = direction_named(cursor_.take_none_of(" \t\n;"))) return *way;
        return start.expected("a direction: TB, TD, BT, LR or RL");
    }

    /// `End` is a name like any other, so case counts here.
    bool take_keyword(std::string_view word) {
        return cursor_.rest().starts_with(word) && cursor_.take_word(word);
    }

    Result<> statement() {
        if (skip_decoration(cursor_)) return {};
        if (take_keyword("subgraph")) return open_subgraph();
        if (take_keyword("end")) return close_subgraph();
        if (Cursor ahead = cursor_;
            ahead.take_word("direction") && direction_named(ahead.take_none_of(" \t\n;"))) {
            cursor_.take_word("direction");
            HANJI_ASSIGN(const Way way, take_direction());
            if (!open_.empty()) graph_.nodes[open_.back().node].direction = way;
            return {};
        }
        return chain();
    }

    Result<> open_subgraph() {
        if (std::ssize(open_) >= max_nesting)
            return fail("subgraphs nest at most {} deep", max_nesting);
        const Cursor start = cursor_;
        std::string_view name;
        if (cursor_.take("\"")) {
            if (!cursor_.take_through("\"")) return fail("the quotes are never closed");
            name = cursor_.taken_since(start);
            cursor_.skip_blanks();
        } else {
            name = trimmed(cursor_.take_none_of("[\n;"));
            name = name.substr(0, std::min(name.find(":::"), name.find(" %%")));
        }
        HANJI_ASSIGN(std::string id, mermaid_label(name));
        HANJI_ASSIGN(const int group,
                     id.empty() || is_open(id) ? graph_.add(Node{}) : node_named(id));
        Node& node = graph_.nodes[group];
        if (groups_.insert(group).second) node.label = std::move(id);
        if (cursor_.peek() == '[') HANJI_TRY(take_brackets(node));
        node.shape = Shape::box;
        node.is_dashed = true;
        if (!open_.empty()) open_.back().mentioned.push_back(group);
        open_.push_back({group, start});
        skip_class();
        return cursor_.end_statement();
    }

    /// A node belongs to the first subgraph that ends after mentioning it.
    Result<> close_subgraph() {
        if (open_.empty()) return fail("this end has no subgraph; a node may be called End");
        const Subgraph closed = std::move(open_.back());
        open_.pop_back();
        for (const int node : closed.mentioned) {
            const bool is_around = graph_.is_within(closed.node, node) ||
                                   std::ranges::count(open_, node, &Subgraph::node) > 0;
            if (graph_.nodes[node].parent == none && !is_around)
                graph_.nodes[node].parent = closed.node;
        }
        return {};
    }

    bool is_open(std::string_view id) const {
        const auto known = ids_.find(id);
        return known != ids_.end() && std::ranges::count(open_, known->second, &Subgraph::node) > 0;
    }

    Result<int> node_named(std::string_view id) {
        if (const auto known = ids_.find(id); known != ids_.end()) return known->second;
        HANJI_ASSIGN(std::string label, plain_label(id));
        HANJI_ASSIGN(const int node, graph_.add(Node{std::move(label)}));
        return ids_[std::string(id)] = node;
    }

    std::string_view take_id() {
        constexpr std::string_view ends("\0 \t\n[](){}<>|;\"~&", 17);
        std::size_t length = 0;
        for (;; ++length) {
            const std::string_view next = cursor_.rest().substr(length, 3);
            const bool is_inner_and = next.starts_with('&') && length > 0 && next.size() > 1 &&
                                      ends.find(next[1]) == std::string_view::npos;
            if (ends.find(cursor_.peek(length)) != std::string_view::npos && !is_inner_and) break;
            constexpr std::array starts = {"--", "-.", "->", "==", ":::", "@{", "%%"};
            if (std::ranges::any_of(starts, [&](const char* it) { return next.starts_with(it); }))
                break;
        }
        return cursor_.take(length);
    }

    void skip_class() {
        if (cursor_.take(":::")) take_id();
    }

    /// Text that is not in quotes ends at its closing bracket, and may have others in pairs.
    std::optional<std::string_view> take_text_before(std::string_view close) {
        const Cursor start = cursor_;
        cursor_.take_any_of(" \t\n");
        if (cursor_.take("\"") && !cursor_.take_through("\"")) return std::nullopt;
        for (int depth = 0; depth > 0 || !cursor_.rest().starts_with(close); cursor_.take(1)) {
            const char next = cursor_.peek();
            if (next == '[' || next == '(' || next == '{') ++depth;
            if (next == ']' || next == ')' || next == '}') --depth;
            if (depth < 0 || cursor_.rest().empty()) return std::nullopt;
        }
        const std::string_view taken = cursor_.taken_since(start);
        cursor_.take(close);
        return taken;
    }

    Result<> take_brackets(Node& node) {
        const Cursor start = cursor_;
        const Brackets* first = nullptr;
        for (const Brackets& pair : brackets) {
            if (!cursor_.take(pair.open)) continue;
            if (first == nullptr) first = &pair;
            if (const auto text = take_text_before(pair.close)) {
                node.shape = pair.shape;
                HANJI_ASSIGN(node.label, mermaid_label(*text));
                return {};
            }
            cursor_ = start;
        }
        if (first == nullptr) return {};
        return fail("the {} of {} has no {}", first->open, quoted_excerpt(start.rest_of_line()),
                    first->close);
    }

    /// None for the name of an edge, whose settings are all styling.
    Result<int> take_node() {
        const std::string_view id = take_id();
        if (id.empty()) return cursor_.expected("a node");
        if (edge_ids_.contains(id)) return cursor_.take_settings().map([](auto&&) { return none; });
        if (Cursor ahead = cursor_; !ahead.take_any_of(" \t").empty() && ahead.is_at_any_of("[({"))
            cursor_ = ahead;
        // A node with words of its own is not the subgraph around it, even by the same name.
        if (is_open(id) && cursor_.is_at_any_of("[({")) ids_.erase(ids_.find(id));
        HANJI_ASSIGN(const int index, node_named(id));
        Node ignored;
        Node& node = groups_.contains(index) ? ignored : graph_.nodes[index];
        HANJI_TRY(take_brackets(node));
        skip_class();
        HANJI_ASSIGN(auto settings, cursor_.take_settings());
        if (settings.contains("shape")) node.shape = shape_named(settings["shape"]);
        if (settings.contains("label")) {
            HANJI_ASSIGN(node.label, mermaid_label(fmt::format("\"{}\"", settings["label"])));
        }
        if (!open_.empty()) open_.back().mentioned.push_back(index);
        return index;
    }

    Result<std::vector<int>> take_nodes() {
        std::vector<int> nodes;
        for (bool has_more = true; has_more; has_more = cursor_.take("&")) {
            cursor_.skip_space();
            HANJI_ASSIGN(const int node, take_node());
            if (node != none) nodes.push_back(node);
            cursor_.skip_blanks();
        }
        return nodes;
    }

    /// `-- words -->`, from behind its first two strokes.
    Result<std::string_view> take_inner_words(char stroke) {
        const Cursor start = cursor_;
        cursor_.skip_blanks();
        if (cursor_.take("\"")) cursor_.take_through("\"");
        while (link_length(cursor_.rest(), stroke) == 0 && !cursor_.rest().empty()) {
            // A run of dots that ends no link need not be tried again from each of them.
            if (cursor_.take_any_of(".").empty()) cursor_.take(1);
        }
        if (!cursor_.rest().empty()) return cursor_.taken_since(start);
        cursor_ = start;
        return fail("the link has no end; write A --> B, or A -- words --> B");
    }

    /// It may begin on a later line.
    Result<std::optional<Edge>> take_link() {
        Cursor ahead = cursor_;
        ahead.skip_space();
        const std::string_view word = Cursor(ahead).take_none_of(" \t\n@[({|\"");
        if (ahead.peek(word.size()) == '@' && ahead.peek(word.size() + 1) != '{' &&
            cursor_.peek() != '\n' && !word.empty())
            edge_ids_.insert(ahead.take(word.size() + 1).substr(0, word.size()));
        const char tail = ahead.is_at_any_of("<xo") ? ahead.take(1).front() : ' ';
        const std::string_view start = ahead.rest().substr(0, 2);
        if (start != "--" && start != "==" && start != "-." && start != "~~") return std::nullopt;
        // `x-->y` on a new line starts at the node x.
        if (tail != ' ' && tail != '<' && cursor_.is_at_end_of_statement()) return std::nullopt;
        cursor_ = ahead;

        const char stroke = start[1];
        std::string_view words;
        if (link_length(cursor_.rest(), stroke) == 0) {
            cursor_.take(2);
            HANJI_ASSIGN(words, take_inner_words(stroke));
        }
        const char head = cursor_.take(link_length(cursor_.rest(), stroke)).back();
        cursor_.skip_blanks();
        if (cursor_.take("|")) {
            const Cursor bar = cursor_;
            cursor_.skip_blanks();
            if (cursor_.take("\"")) cursor_.take_through("\"");
            if (!cursor_.take_through("|")) return fail("the link's words have no closing |");
            words = cursor_.taken_since(bar);
            words.remove_suffix(1);
        }
        constexpr std::array strokes = {Stroke::solid, Stroke::dashed, Stroke::heavy,
                                        Stroke::invisible};
        Edge edge{.stroke = strokes[std::string_view("-.=~").find(stroke)],
                  .heads = {head_of(tail), head_of(head)}};
        HANJI_ASSIGN(edge.label, mermaid_label(words));
        return edge;
    }

    static Head head_of(char mark) {
        if (mark == '<' || mark == '>') return Head::arrow;
        return mark == 'x' || mark == 'o' ? Head::hollow : Head::plain;
    }

    Result<> chain() {
        HANJI_ASSIGN(std::vector<int> sources, take_nodes());
        for (;;) {
            HANJI_ASSIGN(std::optional<Edge> edge, take_link());
            if (!edge) break;
            if (Cursor ahead = cursor_; !ahead.next_statement()) return cursor_.expected("a node");
            HANJI_ASSIGN(std::vector<int> targets, take_nodes());
            for (const int from : sources) {
                for (const int to : targets) {
                    edge->from = from;
                    edge->to = to;
                    HANJI_TRY(graph_.add(*edge));
                }
            }
            sources = std::move(targets);
        }
        if (cursor_.is_at_end_of_statement()) return {};
        return cursor_.expected("a link such as -->, or the end of the line");
    }

    Cursor& cursor_;
    Graph graph_;
    std::map<std::string, int, std::less<>> ids_;
    std::set<std::string_view> edge_ids_;
    std::set<int> groups_;
    std::vector<Subgraph> open_;
};

}  // namespace

Result<Graph> parse_flowchart(Cursor& cursor) {
    return FlowchartParser(cursor).parse();
}

}  // namespace hanji::notation
