#include "common/graph/layers.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "common/graph/indices.hpp"

namespace hanji::graph {
namespace {

using Kind = Item::Kind;

class Cutter {
public:
    Cutter(const Outline& outline, const Ranking& ranking) : outline_(outline), ranking_(ranking) {
        layers_.chains.resize(outline.lines.size());
        layers_.loops.resize(outline.boxes.size());
    }

    Result<Layers> run() && {
        find_layers();
        for (const int box : indices_of(outline_.boxes)) add_box(box);
        for (const int line : indices_of(outline_.lines)) {
            if (is_drawn(line)) add_line(line);
            if (ranking_.courses[line] == Course::loop &&
                outline_.lines[line].stroke != Stroke::invisible)
                layers_.loops[outline_.lines[line].from].push_back(line);
            if (count_of(layers_.items) > max_items) break;
        }
        if (count_of(layers_.items) > max_items)
            return fail("its lines and frames pass more than {} ranks in all", max_items);
        return std::move(layers_);
    }

private:
    bool is_drawn(int line) const {
        return ranking_.courses[line] <= Course::backward &&
               outline_.lines[line].stroke != Stroke::invisible;
    }

    std::array<int, 2> ends_of(int index) const {
        const Outline::Line& line = outline_.lines[index];
        if (ranking_.courses[index] == Course::backward) return {line.to, line.from};
        return {line.from, line.to};
    }

    /// Each rank that has a box becomes a layer. Another goes between two ranks if a line that
    /// joins just those has a label.
    void find_layers() {
        auto& spans = layers_.spans;
        spans.assign(outline_.boxes.size(), {std::numeric_limits<int>::max(), 0});
        std::set<int> used;
        for (const int box : indices_of(outline_.boxes)) {
            if (outline_.boxes[box].is_frame) continue;
            const int level = 2 * ranking_.ranks[box];
            used.insert(level);
            for (int at = box; at != none; at = outline_.boxes[at].frame)
                spans[at] = {std::min(spans[at][upper], level), std::max(spans[at][lower], level)};
        }
        for (const int line : indices_of(outline_.lines)) {
            if (!is_drawn(line) || outline_.lines[line].label == Size{}) continue;
            const auto [top, bottom] = ends_of(line);
            if (*used.upper_bound(spans[top][lower]) == spans[bottom][upper])
                used.insert(spans[top][lower] + 1);
        }
        levels_.assign(used.begin(), used.end());
        for (auto& span : spans) {
            for (int& end : span)
                end = static_cast<int>(std::ranges::lower_bound(levels_, end) - levels_.begin());
        }
        layers_.rows.resize(levels_.size());
    }

    int add_item(Kind kind, int owner, int frame, int layer) {
        layers_.rows[layer].push_back(count_of(layers_.items));
        layers_.items.push_back({kind, owner, frame, layer});
        return layers_.rows[layer].back();
    }

    void join(int top, int bottom, int line) {
        const int index = count_of(layers_.segments);
        layers_.segments.push_back({line, {top, bottom}});
        layers_.items[top].segments[lower].push_back(index);
        layers_.items[bottom].segments[upper].push_back(index);
        if (line != none) layers_.chains[line].push_back(index);
    }

    void add_box(int box) {
        const auto [first, last] = layers_.spans[box];
        const bool is_frame = outline_.boxes[box].is_frame;
        item_of_box_.push_back(
            is_frame ? none : add_item(Kind::box, box, outline_.boxes[box].frame, first));
        if (!is_frame || count_of(layers_.items) > max_items) return;
        for (const Kind wall : {Kind::left_wall, Kind::right_wall}) {
            for (int layer = first; layer <= last; ++layer) {
                const int item = add_item(wall, box, box, layer);
                if (layer > first) join(item - 1, item, none);
            }
        }
    }

    int end_item(int box, Side side) {
        if (item_of_box_[box] != none) return item_of_box_[box];
        return add_item(Kind::anchor, box, box, layers_.spans[box][side]);
    }

    bool holds(int frame, int box) const {
        while (box != frame && box != none) box = outline_.boxes[box].frame;
        return box == frame;
    }

    /// A line stays in the frames of its upper end for as long as they last, and is in those of its
    /// lower end as soon as they begin. So it mostly crosses their walls head on.
    int frame_at(int layer, std::array<int, 2> ends) const {
        int frame = outline_.boxes[ends[upper]].frame;
        while (frame != none && layers_.spans[frame][lower] < layer)
            frame = outline_.boxes[frame].frame;
        if (!holds(frame, ends[lower])) return frame;
        int inner = outline_.boxes[ends[lower]].frame;
        while (inner != frame && layers_.spans[inner][upper] > layer)
            inner = outline_.boxes[inner].frame;
        return inner;
    }

    /// Among other labels if it can be, and near the line's start.
    int layer_of_label(int line, int first, int last) const {
        if (outline_.lines[line].label == Size{}) return none;
        const bool is_backward = ranking_.courses[line] == Course::backward;
        for (int step = 1; step < last - first; ++step) {
            const int layer = is_backward ? last - step : first + step;
            if (levels_[layer] % 2 == 1) return layer;
        }
        return is_backward ? last - 1 : first + 1;
    }

    void add_line(int line) {
        const std::array ends = ends_of(line);
        const int first = layers_.spans[ends[upper]][lower];
        const int last = layers_.spans[ends[lower]][upper];
        const int label_layer = layer_of_label(line, first, last);
        int above = end_item(ends[upper], lower);
        for (int layer = first + 1; layer < last; ++layer) {
            const Kind kind = layer == label_layer ? Kind::label : Kind::line;
            const int item = add_item(kind, line, frame_at(layer, ends), layer);
            join(std::exchange(above, item), item, line);
        }
        join(above, end_item(ends[lower], upper), line);

        std::array heads = outline_.lines[line].heads;
        if (ranking_.courses[line] == Course::backward) std::swap(heads[0], heads[1]);
        layers_.segments[layers_.chains[line].front()].heads[upper] = heads[upper];
        layers_.segments[layers_.chains[line].back()].heads[lower] = heads[lower];
    }

    const Outline& outline_;
    const Ranking& ranking_;
    Layers layers_;
    /// For each layer, twice its rank. Those of labels are odd.
    std::vector<int> levels_;
    std::vector<int> item_of_box_;
};

}  // namespace

Result<Layers> cut_into_layers(const Outline& outline, const Ranking& ranking) {
    return Cutter(outline, ranking).run();
}

Size room_of_loop(const Outline& outline, const Outline::Line& line) {
    const auto [width, height] = line.label;
    if (outline.is_upright()) return {3 + (width > 0 ? 1 + width : 0), 2 + height};
    return {2 + height, std::max(width, 3) + 2};
}

}  // namespace hanji::graph
