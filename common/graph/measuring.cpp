#include "common/graph/measuring.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/graph/indices.hpp"

namespace hanji::graph {
namespace {

using Kind = Item::Kind;

class Measurer {
public:
    Measurer(const Outline& outline, Layers& layers)
        : outline_(outline),
          layers_(layers),
          pitch_(outline.pitch_across()),
          ports_(layers.items.size()),
          is_in_fan_(outline.lines.size()) {}

    Ports run() && {
        for (const Side side : {lower, upper}) {
            for (const int item : indices_of(layers_.items)) make_ports(item, side);
        }
        for (const int item : indices_of(layers_.items)) {
            if (layers_.items[item].kind == Kind::label) measure_label(item);
        }
        for (const int item : indices_of(layers_.items)) {
            if (layers_.items[item].kind == Kind::box)
                measure_box(layers_.items[item], ports_[item]);
        }
        return std::move(ports_);
    }

private:
    /// The cells at each end of a wall that no line may use.
    int corner_room(const Item& item) const {
        if (!outline_.boxes[item.owner].has_walls) return 0;
        return outline_.is_upright() ? 2 : 1;
    }

    bool is_crowded(const Item& item, Side side) const {
        if (item.kind != Kind::box || !outline_.has_fans) return false;
        const int breadth = as_if_upright(outline_, outline_.boxes[item.owner].size).width;
        const int fitting = (breadth - 2 * corner_room(item) + pitch_ - 1) / pitch_;
        const int count = count_of(item.segments[side]);
        // A fan of three would meet in a junction that looks like a crossing.
        return count != 3 && count > std::clamp(fitting, outline_.is_upright() ? 3 : 1, 5);
    }

    /// Arrows that are alike share a port of a crowded wall. One that was in two fans would seem to
    /// join boxes that it does not.
    void make_ports(int index, Side side) {
        const Item& item = layers_.items[index];
        if (item.is_wall()) return;
        std::vector<int> segments = item.segments[side];
        std::ranges::stable_sort(segments, {}, [&](int segment) {
            return layers_.items[layers_.segments[segment].items[side]].order;
        });
        std::vector<Port>& ports = ports_[index][side];
        std::map<std::tuple<Stroke, Head, bool>, int> fans;
        std::set<int> reached;
        for (const int segment : segments) {
            const Segment& it = layers_.segments[segment];
            const Outline::Line& line = outline_.lines[it.line];
            const bool is_arrow = (line.heads[0] == Head::plain) != (line.heads[1] == Head::plain);
            int port = count_of(ports);
            if (is_crowded(item, side) && is_arrow && !is_in_fan_[it.line] &&
                reached.insert(line.from == item.owner ? line.to : line.from).second) {
                const std::tuple kind(line.stroke, it.heads[opposite(side)],
                                      line.from == item.owner);
                port = fans.try_emplace(kind, port).first->second;
            }
            if (port == count_of(ports)) ports.emplace_back();
            ports[port].segments.push_back(segment);
        }
        for (const Port& port : ports) {
            for (const int segment : port.segments) {
                if (port.segments.size() == 1) continue;
                is_in_fan_[layers_.segments[segment].line] = true;
                layers_.segments[segment].fan = opposite(side);
            }
        }
    }

    void measure_label(int index) {
        Item& item = layers_.items[index];
        const Outline::Line& line = outline_.lines[item.owner];
        const Size size = as_if_upright(outline_, line.label);
        item.breadth = std::max(size.width, line.label_pin + 1);
        item.depth = size.height + (outline_.is_upright() ? 2 : 4);
        for (const Side side : sides) ports_[index][side][0].ideal = line.label_pin;
    }

    /// From the first port to the last, if the labels beyond them are to stand straight before
    /// them.
    int run_for_labels(const std::vector<Port>& ports, Side side) const {
        int run = 1;
        const Item* before = nullptr;
        for (const Port& port : ports) {
            const int beyond = layers_.segments[port.segments.front()].items[side];
            const Item& item = layers_.items[beyond];
            if (item.kind == Kind::box || port.segments.size() > 1) return 0;
            const int pin = ports_[beyond][opposite(side)].front().ideal;
            if (before != nullptr) run += gap_between(outline_, layers_, *before, item) + pin + 1;
            if (&port != &ports.back()) run += item.breadth - pin - 1;
            before = &item;
        }
        return run;
    }

    void measure_box(Item& item, std::array<std::vector<Port>, 2>& ports) const {
        const Outline::Box& box = outline_.boxes[item.owner];
        const Size least = as_if_upright(outline_, box.size);
        const auto first_place = [&](Side side) {
            const bool has_title = outline_.is_upright() && side == title_side(outline_);
            return std::max(corner_room(item), has_title ? box.title_room + 1 : 0);
        };
        int breadth = least.width;
        for (const Side side : sides) {
            if (ports[side].empty()) continue;
            const int run = (count_of(ports[side]) - 1) * pitch_ + 1;
            const int margins = first_place(side) + corner_room(item);
            breadth = std::max(breadth, run + margins);
            // A box grows a little, if that spares its lines two bends each.
            const int roomy = run_for_labels(ports[side], side) + margins;
            if (roomy <= least.width + (outline_.is_upright() ? 10 : 4))
                breadth = std::max(breadth, roomy);
        }
        for (const Side side : sides) {
            const int count = count_of(ports[side]);
            for (const int nth : indices_of(ports[side])) {
                Port& port = ports[side][nth];
                port.lowest = first_place(side) + nth * pitch_;
                port.highest = breadth - 1 - corner_room(item) - (count - 1 - nth) * pitch_;
                // Evenly spread, and alike from both ends.
                const int from_end = (breadth - 1) * std::min(nth + 1, count - nth) / (count + 1);
                port.ideal = std::clamp(2 * nth < count ? from_end : breadth - 1 - from_end,
                                        port.lowest, port.highest);
            }
        }
        int loop_depth = 2 * margin_of_loops(outline_) - 1;
        for (const int loop : layers_.loops[item.owner]) {
            const Size room = room_of_loop(outline_, outline_.lines[loop]);
            item.loop_room = std::max(item.loop_room, room.width);
            loop_depth += room.height + 1;
        }
        item.breadth = breadth + item.loop_room;
        item.depth = std::max(least.height, item.loop_room > 0 ? loop_depth : 0);
    }

    const Outline& outline_;
    Layers& layers_;
    /// The least distance between two lines.
    int pitch_;
    Ports ports_;
    std::vector<bool> is_in_fan_;
};

bool are_in_one_fan(const Layers& layers, const Item& left, const Item& right) {
    return std::ranges::any_of(sides, [&](Side side) {
        if (left.segments[side].empty() || right.segments[side].empty()) return false;
        const Segment& one = layers.segments[left.segments[side].front()];
        const Segment& other = layers.segments[right.segments[side].front()];
        return one.fan == side && other.fan == side && one.items[side] == other.items[side];
    });
}

}  // namespace

Ports measure_items(const Outline& outline, Layers& layers) {
    return Measurer(outline, layers).run();
}

int gap_between(const Outline& outline, const Layers& layers, const Item& left, const Item& right) {
    const auto is_solid = [](const Item& item) {
        return item.kind == Kind::box || item.kind == Kind::label;
    };
    if (outline.is_upright()) {
        const bool has_words = left.kind == Kind::label || right.kind == Kind::label;
        return (is_solid(left) && is_solid(right)) || has_words || left.loop_room > 0 ? 2 : 1;
    }
    if (const int rows = left.kind == Kind::left_wall ? outline.boxes[left.owner].heading_rows : 0;
        rows > 0)
        return rows + (right.kind == Kind::box ? 0 : 1);
    if (left.kind == Kind::box && right.kind == Kind::box) return 1;
    if (right.kind == Kind::label && right.breadth > 1) return 1;
    if (left.loop_room > 0 || outline.pitch_across() > 1 || are_in_one_fan(layers, left, right))
        return 1;
    // A line next to a frame's wall would be hard to tell from it.
    const bool is_inside = left.kind == Kind::left_wall || right.kind == Kind::right_wall;
    const bool has_box = left.kind == Kind::box || right.kind == Kind::box;
    return left.is_wall() != right.is_wall() && !(is_inside && has_box) ? 1 : 0;
}

}  // namespace hanji::graph
