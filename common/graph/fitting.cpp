#include "common/graph/fitting.hpp"

#include <algorithm>
#include <map>

#include "common/canvas/text_layout.hpp"
#include "common/graph/indices.hpp"
#include "common/graph/layers.hpp"

namespace hanji::graph {
namespace {

/// One way to lay a component out.
struct Attempt {
    bool is_turned = false;
    int label_width = 0;
    /// The share of the width, in percent, that the boxes of one rank may take. 0 sets no limit.
    int rank_share = 0;
};

// From the most faithful to the most cramped.
// clang-format off
constexpr auto upright_attempts = std::to_array<Attempt>({
    {false, 40}, {false, 26}, {false, 18}, {false, 26, 95}, {false, 12}, {true, 26},
    {false, 18, 80}, {true, 12}, {false, 12, 60}, {false, 8, 40}});
constexpr auto level_attempts = std::to_array<Attempt>({
    {false, 32}, {false, 20}, {false, 12}, {true, 40}, {true, 26}, {true, 18}, {true, 26, 95},
    {true, 12}, {true, 18, 80}, {true, 12, 60}, {true, 8, 40}});
// clang-format on

/// No further attempt is made once they have placed this many items in all.
constexpr int item_budget = 20'000;

Way turned(Way way) {
    constexpr std::array ways = {Way::left, Way::down, Way::right, Way::up};
    return ways[diagram::index_of(way)];
}

/// The column nearest to the middle whose glyph could not be taken for a piece of a line.
int plain_column_of(const std::string& row) {
    constexpr std::u32string_view doubtful = U" -=|:+<>^vV.,'`";
    std::vector<int> columns;
    const auto size = hanji::lay_out(row, [&](Point place, const Glyph& glyph) {
        if (doubtful.find(glyph.first()) == std::u32string_view::npos) columns.push_back(place.x);
    });
    const int middle = size ? (size->width - 1) / 2 : 0;
    if (columns.empty()) return middle;
    return std::ranges::min(columns, {}, [&](int column) { return std::abs(column - middle); });
}

/// The limits are those within which common/diagram reads a label again.
Caption caption_of(const Edge& edge, int width, bool is_upright) {
    Caption caption{wrapped_within(edge.label, width, is_upright ? 5 : 3)};
    caption.size = caption.words.size;
    if (caption.words.empty()) return caption;
    if (!is_upright || edge.from == edge.to) {
        for (const int row_width : caption.words.widths)
            caption.indents.push_back(is_upright ? 0 : (caption.size.width - row_width) / 2);
        const std::string& first = caption.words.rows.front();
        const bool fits_on_line = caption.size.height == 1 && caption.size.width <= 60 &&
                                  first.find_first_of("|<>+=") == std::string::npos;
        caption.pin = fits_on_line ? 0 : caption.size.height;
        return caption;
    }
    for (const std::string& row : caption.words.rows)
        caption.indents.push_back(plain_column_of(row));
    caption.pin = std::ranges::max(caption.indents);
    for (const int row : indices_of(caption.indents)) {
        caption.indents[row] = caption.pin - caption.indents[row];
        caption.size.width =
            std::max(caption.size.width, caption.indents[row] + caption.words.widths[row]);
    }
    return caption;
}

class Fitter {
public:
    Fitter(const Graph& graph, const Component& component, Layout& layout)
        : graph_(graph), component_(component), layout_(layout) {
        for (const int node : component.nodes) box_of_.emplace(node, count_of(box_of_));
    }

    Result<Size> run(Way direction, const DrawSettings& settings) && {
        const int width = settings.width;
        const bool is_upright = diagram::axis_of(direction) == Axis::down;
        std::optional<Draft> best;
        for (const Attempt& attempt : is_upright ? std::span<const Attempt>(upright_attempts)
                                                 : std::span<const Attempt>(level_attempts)) {
            if (attempt.is_turned && !settings.may_turn) continue;
            Draft draft = draft_of(attempt, direction, settings);
            HANJI_TRY(arrange(draft));
            // Later attempts are more cramped. One that is still too wide must save a sixth.
            const int found = draft.arrangement.size.width;
            if (!best || found <= width || 6 * found < 5 * best->arrangement.size.width)
                best = std::move(draft);
            if (found <= width || items_placed_ > item_budget) break;
        }
        layout_.is_turned = layout_.is_turned ||
                            (best->outline.direction != direction && !component_.edges.empty());
        return keep(*std::move(best));
    }

private:
    struct Draft {
        Outline outline;
        std::vector<Words> labels;
        std::vector<Caption> captions;
        Arrangement arrangement;
    };

    Draft draft_of(const Attempt& attempt, Way direction, const DrawSettings& settings) const {
        Draft draft{{.direction = attempt.is_turned ? turned(direction) : direction,
                     .in_ascii = settings.in_ascii,
                     .has_fans = settings.has_fans,
                     .width = settings.width,
                     .broadest_rank = settings.width * attempt.rank_share / 100}};
        Outline& outline = draft.outline;
        for (const int node : component_.nodes) {
            const auto frame = box_of_.find(graph_.nodes[node].parent);
            outline.boxes.push_back({.frame = frame != box_of_.end() ? frame->second : none});
            if (frame != box_of_.end()) outline.boxes[frame->second].is_frame = true;
        }
        for (const int index : indices_of(component_.nodes))
            draft.labels.push_back(measure(component_.nodes[index], attempt, outline.boxes[index]));
        for (const int index : component_.edges) {
            const Edge& edge = graph_.edges[index];
            const Caption& caption = draft.captions.emplace_back(
                caption_of(edge, std::min(attempt.label_width, 28), outline.is_upright()));
            outline.lines.push_back({box_of_.at(edge.from), box_of_.at(edge.to), edge.stroke,
                                     edge.heads, edge.is_aside, caption.size, caption.pin});
        }
        return draft;
    }

    Words measure(int index, const Attempt& attempt, Outline::Box& box) const {
        const Node& node = graph_.nodes[index];
        box.peers = node.peers;
        if (box.is_frame || !layout_.boxes[index].empty()) {
            const Size least = layout_.boxes[index].size();
            Words title = wrapped(in_one_row(node.label),
                                  std::max(attempt.label_width + 14, least.width - 6));
            box.title_room = title_room(title);
            box.heading_rows = heading_rows(title);
            box.size = {std::max(least.width, box.title_room + 2), least.height + box.heading_rows};
            return title;
        }
        Words words = wrapped(node.label, attempt.label_width);
        const auto [width, height] = words.size | Size{1, 1};
        box.has_walls = node.shape != Shape::bare;
        box.size = node.cells      ? node.cells->size()
                   : box.has_walls ? Size{width + 4, height + 2}
                                   : Size{width + (words.empty() ? 0 : 2), height};
        return words;
    }

    /// The ranks and the order do not depend on sizes, unless ranks have a limit.
    Result<> arrange(Draft& draft) {
        const Outline& outline = draft.outline;
        const bool is_usual = outline.broadest_rank == 0;
        auto ordered = is_usual ? usual_ : std::nullopt;
        if (!ordered) {
            ordered.emplace().first = rank(outline);
            HANJI_ASSIGN(ordered->second, cut_into_layers(outline, ordered->first));
            order_layers(outline, ordered->second);
            if (is_usual) usual_ = ordered;
        }
        auto& [ranking, layers] = *ordered;
        place_across(outline, layers);
        draft.arrangement = place_along(outline, ranking, layers);
        items_placed_ += count_of(layers.items) * (is_usual ? 1 : 4);
        return {};
    }

    Size keep(Draft draft) {
        for (const int index : indices_of(component_.nodes)) {
            layout_.boxes[component_.nodes[index]] = draft.arrangement.boxes[index];
            layout_.labels[component_.nodes[index]] = std::move(draft.labels[index]);
        }
        for (const int index : indices_of(component_.edges)) {
            layout_.routes[component_.edges[index]] = std::move(draft.arrangement.routes[index]);
            layout_.captions[component_.edges[index]] = std::move(draft.captions[index]);
        }
        return draft.arrangement.size;
    }

    const Graph& graph_;
    const Component& component_;
    Layout& layout_;
    /// From the graph's nodes to the outline's boxes.
    std::map<int, int> box_of_;
    std::optional<std::pair<Ranking, Layers>> usual_;
    int items_placed_ = 0;
};

}  // namespace

Result<Size> fit(const Graph& graph, const Component& component, Way direction,
                 const DrawSettings& settings, Layout& layout) {
    return Fitter(graph, component, layout).run(direction, settings);
}

}  // namespace hanji::graph
