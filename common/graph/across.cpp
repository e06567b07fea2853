// Places the items of each layer side by side, and the lines' ends on the walls, so that as many
// lines as possible are straight.

#include <algorithm>
#include <set>

#include "common/graph/indices.hpp"
#include "common/graph/measuring.hpp"
#include "common/graph/solver.hpp"

namespace hanji::graph {
namespace {

using Kind = Item::Kind;

/// What one cell costs.
namespace cost {
constexpr int port_off_centre = 3;
constexpr int fan_off_centre = 40;
constexpr int breadth = 4;
constexpr int sideways = 8;
constexpr int near_miss = 500;
constexpr int beyond_width = 10'000;
}  // namespace cost

class Placer {
public:
    Placer(const Outline& outline, Layers& layers)
        : outline_(outline),
          layers_(layers),
          pitch_(outline.pitch_across()),
          title_side_(title_side(outline)),
          ports_(measure_items(outline, layers)),
          terms_(layers.segments.size()) {}

    void run() {
        state_problem();
        values_ = solver_.balanced();
        if (outline_.is_upright() && make_room_for_titles()) values_ = solver_.balanced();
        // Each round solves the whole again.
        constexpr int many_items = 5000;
        const int most_rounds = count_of(layers_.items) < many_items ? 3 : 0;
        for (int round = 0; round < most_rounds && straighten_fans(); ++round)
            values_ = solver_.balanced();

        for (const int item : indices_of(layers_.items)) {
            layers_.items[item].left = values_[lefts_[item]];
            for (const Side side : sides) {
                for (const Port& port : ports_[item][side]) pin(port, side, value(port.place));
            }
        }
        for (int layer = 0; layer + 1 < count_of(layers_.rows); ++layer) settle_ports(layer);
    }

private:
    int value(Term term) const { return values_[term.variable] + term.offset; }

    void pin(const Port& port, Side side, int place) {
        for (const int segment : port.segments)
            layers_.segments[segment].pins[opposite(side)] = place;
    }

    void state_problem() {
        right_ = solver_.add_variable();
        solver_.prefer(right_, Solver::origin, 0, cost::breadth);
        if (outline_.is_upright())
            solver_.prefer(right_, Solver::origin, -outline_.width, cost::beyond_width);
        for (const int index : indices_of(layers_.items)) add_item(index);
        for (const int layer : indices_of(layers_.rows)) {
            const std::vector<int>& row = layers_.rows[layer];
            solver_.require(Solver::origin, lefts_[row.front()], 0);
            for (const int order : indices_of(row)) {
                const Item& item = layers_.items[row[order]];
                const bool is_last = order + 1 == count_of(row);
                const int gap =
                    is_last ? 0
                            : gap_between(outline_, layers_, item, layers_.items[row[order + 1]]);
                solver_.require(lefts_[row[order]], is_last ? right_ : lefts_[row[order + 1]],
                                item.breadth + gap);
                for (const int segment : item.segments[lower]) add_segment(segment);
            }
        }
    }

    void add_item(int index) {
        const Item& item = layers_.items[index];
        const bool goes_on = item.is_wall() && !item.segments[upper].empty();
        const int left = goes_on ? lefts_.back() : solver_.add_variable();
        if (item.kind == Kind::right_wall && !goes_on) {
            solver_.prefer(left, lefts_.back(), 0, cost::breadth);
            if (outline_.is_upright())
                solver_.require(lefts_.back(), left, outline_.boxes[item.owner].title_room + 1);
        }
        lefts_.push_back(left);
        for (const Side side : sides) {
            const Port* before = nullptr;
            for (Port& port : ports_[index][side]) {
                port.place = {left, port.ideal};
                if (port.lowest < port.highest) let_slide(port, left, before);
                for (const int segment : port.segments)
                    terms_[segment][opposite(side)] = port.place;
                before = &port;
            }
        }
    }

    void let_slide(Port& port, int left, const Port* before) {
        const int place = solver_.add_variable();
        port.place = {place, 0};
        solver_.require(left, place, port.lowest);
        solver_.require(place, left, -port.highest);
        solver_.attract(left, place, port.ideal,
                        port.segments.size() > 1 ? cost::fan_off_centre : cost::port_off_centre);
        if (before != nullptr) solver_.require(before->place.variable, place, pitch_);
    }

    void add_segment(int index) {
        const Segment& segment = layers_.segments[index];
        if (segment.line == none) return;
        // Use only a sample of a large fan's branches. That places it as well, and solves faster.
        constexpr int most_branches = 16;
        if (segment.fan) {
            const auto& branches =
                layers_.items[segment.items[*segment.fan]].segments[opposite(*segment.fan)];
            if ((std::ranges::find(branches, index) - branches.begin()) %
                    (1 + count_of(branches) / most_branches) !=
                0)
                return;
        }
        // A bend halfway along a line looks worse than one next to its box.
        int weight = cost::sideways;
        for (const int item : segment.items)
            weight *= layers_.items[item].kind == Kind::box ? 1 : 2;
        // With equal weights, the solver would share a sideways step among the segments, and each
        // would get two bends. So the last segment is the cheapest, and takes all of it.
        if (index != layers_.chains[segment.line].back()) ++weight;
        const auto [top, bottom] = terms_[index];
        solver_.attract(top.variable, bottom.variable, top.offset - bottom.offset, weight);
    }

    /// Two junctions side by side would be hard to read, so a branch that just misses the trunk is
    /// drawn to it. Returns whether there is one.
    bool straighten_fans() {
        bool has_any = false;
        for (const int index : indices_of(layers_.segments)) {
            const auto [top, bottom] = terms_[index];
            if (!layers_.segments[index].fan || std::abs(value(top) - value(bottom)) != 1) continue;
            solver_.attract(top.variable, bottom.variable, top.offset - bottom.offset,
                            cost::near_miss);
            has_any = true;
        }
        return has_any;
    }

    /// Keeps a stretch of each frame's top wall clear. Returns whether one has to be widened.
    bool make_room_for_titles() {
        bool is_short = false;
        for (const int index : indices_of(layers_.items)) {
            const Item& wall = layers_.items[index];
            const int room = wall.is_wall() ? outline_.boxes[wall.owner].title_room : 0;
            if (wall.kind != Kind::left_wall || room == 0 || !wall.segments[title_side_].empty())
                continue;
            Port first{.place = {lefts_[index], 0}};
            Port last;
            std::vector<Port*> marks = {&first};
            for (int order = wall.order + 1; marks.back() != &last; ++order) {
                const int item = layers_.rows[wall.layer][order];
                for (Port& port : ports_[item][title_side_]) marks.push_back(&port);
                last.place = {lefts_[item], 0};
                if (layers_.items[item].is_wall() && layers_.items[item].owner == wall.owner)
                    marks.push_back(&last);
            }
            is_short = !keep_clear(marks, room) || is_short;
        }
        return is_short;
    }

    /// Takes the first stretch between two marks that is long enough, or else the longest.
    bool keep_clear(const std::vector<Port*>& marks, int room) {
        int best = 1;
        const auto length = [&](int end) {
            const bool can_grow =
                marks[end]->place.variable != marks[end - 1]->place.variable &&
                (end == 1 || end + 1 == count_of(marks) || is_between_items(marks, end));
            const int free = value(marks[end]->place) - value(marks[end - 1]->place) - 1;
            return free >= room ? room : can_grow ? free : -1;
        };
        for (int end = 2; end < count_of(marks); ++end) {
            if (length(end) > length(best)) best = end;
        }
        const Term from = marks[best - 1]->place;
        const Term to = marks[best]->place;
        marks[best - 1]->is_fixed = marks[best]->is_fixed = true;
        solver_.require(from.variable, to.variable, room + 1 + from.offset - to.offset);
        return length(best) == room;
    }

    bool is_between_items(const std::vector<Port*>& marks, int end) const {
        const auto item_of = [&](const Port* port) {
            return layers_.segments[port->segments.front()].items[opposite(title_side_)];
        };
        return item_of(marks[end - 1]) != item_of(marks[end]);
    }

    /// A port whose line has to bend anyway goes back towards its ideal place. It also keeps out of
    /// the way of the ports opposite, since each such meeting may cost a track.
    void settle_ports(int layer) {
        for (const Side side : {lower, upper, lower, upper}) {
            const std::vector<int>& row = layers_.rows[side == lower ? layer : layer + 1];
            std::set<int> opposite_pins;
            for (const int item : row) {
                for (const int segment : layers_.items[item].segments[side]) {
                    if (layers_.segments[segment].line != none)
                        opposite_pins.insert(layers_.segments[segment].pins[side]);
                }
            }
            for (const int item : row) {
                for (const int nth : indices_of(ports_[item][side]))
                    settle_port(item, side, nth, opposite_pins);
            }
        }
    }

    void settle_port(int item, Side side, int nth, const std::set<int>& opposite_pins) {
        const std::vector<Port>& ports = ports_[item][side];
        const auto segment_of = [&](int index) -> const Segment& {
            return layers_.segments[ports[index].segments.front()];
        };
        const Port& port = ports[nth];
        const int goal = segment_of(nth).pins[side];
        int best = segment_of(nth).pins[opposite(side)];
        if (port.lowest == port.highest || port.is_fixed || port.segments.size() > 1 ||
            best == goal)
            return;
        const int left = layers_.items[item].left;
        int lowest = left + port.lowest;
        int highest = left + port.highest;
        if (nth > 0) lowest = segment_of(nth - 1).pins[opposite(side)] + pitch_;
        if (nth + 1 < count_of(ports)) highest = segment_of(nth + 1).pins[opposite(side)] - pitch_;
        const auto cost_at = [&](int place) {
            if (place == goal) return -1;
            if (std::abs(place - goal) == 1) return cost::near_miss;
            const auto near = opposite_pins.lower_bound(place - pitch_ + 1);
            const bool meets = near != opposite_pins.end() && *near < place + pitch_;
            return std::abs(place - left - port.ideal) + (meets ? 5 : 0);
        };
        for (int place = lowest; place <= highest; ++place) {
            if (cost_at(place) < cost_at(best)) best = place;
        }
        pin(port, side, best);
    }

    const Outline& outline_;
    Layers& layers_;
    /// The least distance between two lines.
    int pitch_;
    Side title_side_;
    Ports ports_;

    Solver solver_;
    int right_ = 0;
    /// The variable of each item, and the terms for each segment's pins.
    std::vector<int> lefts_;
    std::vector<std::array<Term, 2>> terms_;
    std::vector<int> values_;
};

}  // namespace

void place_across(const Outline& outline, Layers& layers) {
    Placer(outline, layers).run();
}

}  // namespace hanji::graph
