// Mermaid's state diagrams.

#include <set>

#include "common/diagram/label_lines.hpp"
#include "common/notation/labels.hpp"
#include "common/notation/parsers.hpp"
#include "common/text/unicode.hpp"

namespace hanji::notation {
namespace {

using namespace graph;

class StateParser {
public:
    explicit StateParser(Cursor& cursor) : cursor_(cursor), open_({{none, cursor}}) {}

    Result<Graph> parse() && {
        while (cursor_.next_statement()) HANJI_TRY(statement());
        if (open_.size() == 1) return std::move(graph_);
        cursor_ = open_.back().start;
        return fail("this state has no closing }}");
    }

private:
    /// The diagram, or a composite state.
    struct Scope {
        int node = none;
        Cursor start;
        /// The two meanings of [*].
        std::array<int, 2> start_and_end = {none, none};
    };

    /// A state may have a keyword's name.
    bool take_keyword(std::string_view word) {
        Cursor ahead = cursor_;
        if (!ahead.take_word(word) || ahead.peek() == '-' || ahead.peek() == ':') return false;
        return cursor_ = ahead, true;
    }

    Result<> statement() {
        if (skip_decoration(cursor_)) return {};
        if (cursor_.peek() == '#' || take_keyword("hide") || take_keyword("scale"))
            return cursor_.take_rest_of_line(), Result<>();
        if (take_keyword("direction")) return direction();
        if (take_keyword("state")) return declaration();
        if (take_keyword("note")) return note();
        const bool closes = cursor_.take("}");
        if (!closes && !cursor_.take_word("--")) return transition();
        if (open_.size() == 1) return fail("no state is open here");
        // Concurrent regions have no edges between them, and so stand apart by themselves.
        open_.back().start_and_end = {none, none};
        if (closes) open_.pop_back();
        return {};
    }

    Result<> direction() {
        const Cursor start = cursor_;
        const auto way = direction_named(cursor_.take_none_of(" \t\n;"));
        if (!way) return start.expected("a direction: TB, BT, LR or RL");
        if (open_.size() == 1) graph_.direction = *way;
        if (open_.size() > 1) graph_.nodes[open_.back().node].direction = way;
        return {};
    }

    Result<std::string_view> take_id() {
        std::size_t length = 0;
        const std::string_view text = cursor_.rest();
        while (length < text.size() &&
               std::string_view(" \t\n:;{}").find(text[length]) == std::string_view::npos &&
               text.substr(length, 2) != "--" && text.substr(length, 2) != "->" &&
               text.substr(length, 2) != "%%" && text.substr(length, 2) != "<<")
            ++length;
        if (length == 0) return cursor_.expected("a state");
        cursor_.take(length);
        if (cursor_.take(":::")) cursor_.take_none_of(" \t\n;{");
        cursor_.skip_blanks();
        return text.substr(0, length);
    }

    /// A state that is named in a composite one belongs to it, unless it belongs to another.
    Result<int> state_named(std::string_view id, bool is_target = false) {
        Scope& scope = open_.back();
        if (id == "[*]") {
            int& known = scope.start_and_end[is_target ? 1 : 0];
            if (known != none) return known;
            HANJI_ASSIGN(known, graph_.add(Node{"●", is_target ? Shape::doubled : Shape::round,
                                                false, scope.node}));
            return known;
        }
        if (!ids_.contains(id)) {
            HANJI_ASSIGN(std::string label, plain_label(id));
            HANJI_ASSIGN(ids_[id], graph_.add(Node{std::move(label), Shape::round}));
        }
        const int state = ids_[id];
        if (graph_.nodes[state].parent == none && !graph_.is_within(scope.node, state))
            graph_.nodes[state].parent = scope.node;
        return state;
    }

    /// The first description takes the name's place, and others are added.
    Result<> describe(int state, std::string_view source) {
        std::string& label = graph_.nodes[state].label;
        HANJI_ASSIGN(const std::string words, mermaid_label(source));
        if (described_.insert(state).second) label.clear();
        diagram::add_label_line(label, words);
        if (label.size() <= max_label_bytes) return {};
        return fail("a state's descriptions have at most {} bytes", max_label_bytes);
    }

    Result<> declaration() {
        const Cursor start = cursor_;
        std::optional<std::string_view> description;
        if (cursor_.take("\"")) {
            description = cursor_.take_through("\"");
            if (!description) return fail("the quotes are never closed");
            cursor_.skip_blanks();
            if (!cursor_.take_word("as")) return cursor_.expected("as NAME");
        }
        HANJI_ASSIGN(const std::string_view id, take_id());
        HANJI_ASSIGN(const int state, state_named(id));
        if (description) HANJI_TRY(describe(state, *description));
        if (cursor_.take(":")) return describe(state, cursor_.take_rest_of_line());
        Node& node = graph_.nodes[state];
        if (cursor_.take("<<") || cursor_.take("[[")) {
            node.shape = ascii_lower(cursor_.take_rest_of_line()).starts_with("choice")
                             ? Shape::decision
                             : Shape::heavy;
            node.label.clear();
        }
        Cursor ahead = cursor_;
        ahead.skip_space();
        if (!ahead.take("{")) return cursor_.end_statement();
        if (std::ssize(open_) > max_nesting)
            return fail("states nest at most {} deep", max_nesting);
        cursor_ = ahead;
        open_.push_back({state, start});
        return {};
    }

    Result<> note() {
        Node note{.is_dashed = true, .parent = open_.back().node};
        if (cursor_.take("\"")) {
            const auto words = cursor_.take_through("\"");
            if (!words) return fail("the quotes are never closed");
            cursor_.take_rest_of_line();
            HANJI_ASSIGN(note.label, mermaid_label(*words));
            return graph_.add(std::move(note)).map([](int) {});
        }
        const bool is_left = cursor_.take_word("left");
        if ((!is_left && !cursor_.take_word("right")) || !cursor_.take_word("of"))
            return cursor_.expected("left of, or right of");
        HANJI_ASSIGN(const std::string_view id, take_id());
        HANJI_ASSIGN(const int state, ids_.contains(id) ? ids_[id] : state_named(id));
        const auto words =
            cursor_.take(":") ? cursor_.take_rest_of_line() : cursor_.take_through("end note");
        if (!words) return fail("this note has no end note");
        note.parent = graph_.nodes[state].parent;
        HANJI_ASSIGN(note.label, mermaid_label(*words));
        HANJI_ASSIGN(const int box, graph_.add(std::move(note)));
        return graph_.add(
            Edge{is_left ? box : state, is_left ? state : box, "", Stroke::dashed, {}});
    }

    Result<> transition() {
        HANJI_ASSIGN(const std::string_view first, take_id());
        HANJI_ASSIGN(const int from, state_named(first));
        if (cursor_.take(":")) return describe(from, cursor_.take_rest_of_line());
        if (!cursor_.take("-->")) {
            if (cursor_.is_at_end_of_statement() || cursor_.peek() == '}') return {};
            return cursor_.expected("--> or a colon");
        }
        cursor_.skip_blanks();
        HANJI_ASSIGN(const std::string_view second, take_id());
        HANJI_ASSIGN(const int to, state_named(second, /*is_target=*/true));
        Edge edge{from, to};
        if (cursor_.take(":")) {
            std::string_view words = cursor_.take_rest_of_line();
            words = words.substr(0, words.find(" %%"));
            if (words.ends_with(';') && words.find_first_of("#&") == std::string_view::npos)
                words.remove_suffix(1);
            HANJI_ASSIGN(edge.label, mermaid_label(words));
        }
        if (cursor_.peek() != '}') HANJI_TRY(cursor_.end_statement());
        return graph_.add(std::move(edge));
    }

    Cursor& cursor_;
    Graph graph_;
    std::map<std::string_view, int> ids_;
    std::set<int> described_;
    std::vector<Scope> open_;
};

}  // namespace

Result<Graph> parse_states(Cursor& cursor) {
    return StateParser(cursor).parse();
}

}  // namespace hanji::notation
