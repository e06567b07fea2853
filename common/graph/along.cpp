// Stacks the layers, with the walls, heads and tracks between them, and traces each line.

#include <algorithm>

#include "common/graph/indices.hpp"
#include "common/graph/layers.hpp"

namespace hanji::graph {
namespace {

using Kind = Item::Kind;

/// A layer's place. Its margins hold the heads and the frames' walls on each side.
struct Band {
    int top = 0;
    int depth = 0;
    std::array<bool, 2> has_heads{};
    std::array<int, 2> margins{};
    bool has_boxes = false;
    /// The tracks below it.
    int tracks = 0;
    int first_track = 0;
};

/// For each end of a frame.
struct FrameEnds {
    std::array<bool, 2> has_heads{};
    /// Added so that its title fits.
    std::array<int, 2> extra{};
    /// From its first or last layer to its wall.
    std::array<int, 2> reach{};
    std::array<int, 2> walls{};
};

class Stacker {
public:
    Stacker(const Outline& outline, const Ranking& ranking, Layers& layers)
        : outline_(outline),
          ranking_(ranking),
          layers_(layers),
          pitch_(outline.pitch_along()),
          bands_(layers.rows.size()),
          frames_(outline.boxes.size()) {}

    Arrangement run() && {
        for (const int layer : indices_of(bands_)) measure(layer);
        for (const int box : indices_of(outline_.boxes)) {
            if (outline_.boxes[box].is_frame) inner_first_.push_back(box);
        }
        std::ranges::stable_sort(inner_first_, std::greater(),
                                 [&](int frame) { return nesting_of(frame); });
        if (outline_.is_upright()) {
            for (const int frame : inner_first_)
                frames_[frame].extra[title_side(outline_)] = outline_.boxes[frame].heading_rows;
        }
        stack();
        if (!outline_.is_upright()) {
            for (const int frame : inner_first_) make_room_for_title(frame);
        }

        result_.boxes.resize(outline_.boxes.size());
        result_.routes.resize(outline_.lines.size());
        for (const Item& item : layers_.items) add_box(item);
        for (const int line : indices_of(outline_.lines)) trace(line);
        turn();
        return std::move(result_);
    }

private:
    int nesting_of(int box) const {
        return box == none ? 0 : 1 + nesting_of(outline_.boxes[box].frame);
    }

    void measure(int layer) {
        Band& band = bands_[layer];
        band.tracks = assign_tracks(outline_, layers_, layer);
        for (const int index : layers_.rows[layer]) {
            const Item& item = layers_.items[index];
            band.depth = std::max(band.depth, item.depth);
            band.has_boxes = band.has_boxes || item.kind == Kind::box;
            if (item.kind == Kind::left_wall) frames_[item.owner].walls[0] = item.left;
            if (item.kind == Kind::right_wall) frames_[item.owner].walls[1] = item.left;
            for (const Side side : sides) {
                for (const int index_of_segment : item.segments[side]) {
                    const Segment& segment = layers_.segments[index_of_segment];
                    // Like a head, a fan's junction needs a cell between it and the wall.
                    if (segment.heads[opposite(side)] == Head::plain &&
                        (segment.fan != opposite(side) || pitch_ > 1))
                        continue;
                    (item.kind == Kind::anchor ? frames_[item.owner].has_heads
                                               : band.has_heads)[side] = true;
                }
            }
        }
    }

    void find_margins(Side side) {
        for (Band& band : bands_) band.margins[side] = band.has_heads[side] ? 1 : 0;
        std::vector<int> inside(frames_.size());
        for (const int index : inner_first_) {
            FrameEnds& frame = frames_[index];
            const int layer = layers_.spans[index][side];
            const int used = std::max(inside[index], bands_[layer].has_heads[side] ? 1 : 0);
            frame.reach[side] = used + pitch_ + frame.extra[side];
            const int outside = frame.reach[side] + (frame.has_heads[side] ? 1 : 0);
            bands_[layer].margins[side] = std::max(bands_[layer].margins[side], outside);
            const int parent = outline_.boxes[index].frame;
            if (parent != none && layers_.spans[parent][side] == layer)
                inside[parent] = std::max(inside[parent], outside);
        }
    }

    void stack() {
        for (const Side side : sides) find_margins(side);
        depth_ = 0;
        for (const int layer : indices_of(bands_)) {
            Band& band = bands_[layer];
            band.top = depth_ + band.margins[upper];
            depth_ = band.top + band.depth + band.margins[lower];
            if (layer + 1 == count_of(bands_)) break;

            const Band& next = bands_[layer + 1];
            band.first_track = depth_ + pitch_ - 1;
            int channel = band.tracks > 0 ? band.tracks * pitch_ + pitch_ - 1 : 0;
            if (band.has_boxes && next.has_boxes) {
                const int margins = band.margins[lower] + next.margins[upper];
                const int least = outline_.is_upright() ? 1 : 2;
                channel = std::max({channel, least, 2 * least - margins});
            }
            depth_ += channel;
        }
    }

    int track_at(const Segment& segment, Side side) const {
        return bands_[layers_.items[segment.items[upper]].layer].first_track +
               segment.tracks[side] * pitch_;
    }

    /// The places along of a frame's two ends.
    std::array<int, 2> ends_of(int frame) const {
        const Band& first = bands_[layers_.spans[frame][upper]];
        const Band& last = bands_[layers_.spans[frame][lower]];
        return {first.top - frames_[frame].reach[upper],
                last.top + last.depth - 1 + frames_[frame].reach[lower]};
    }

    /// In a level outline, the title lies along the layers, where tracks may cross it.
    void make_room_for_title(int frame) {
        const auto [start, end] = ends_of(frame);
        const int wall = frames_[frame].walls[0];
        std::vector<int> marks = {start, end};
        for (const Segment& segment : layers_.segments) {
            if (segment.line == none) continue;
            const bool steps = segment.tracks[upper] != segment.tracks[lower];
            for (const Side side : sides) {
                const int other = steps ? segment.dogleg : segment.pins[opposite(side)];
                const int place = track_at(segment, side);
                const auto [low, high] = std::minmax(segment.pins[side], other);
                if (low < high && low <= wall + outline_.boxes[frame].heading_rows &&
                    high >= wall && start < place && place < end)
                    marks.push_back(place);
            }
        }
        std::ranges::sort(marks);
        std::vector<int> missing;
        for (int index = 1; index < count_of(marks); ++index)
            missing.push_back(outline_.boxes[frame].title_room + 1 - marks[index] +
                              marks[index - 1]);
        if (std::ranges::min(missing) <= 0) return;
        std::array<int, 2>& extra = frames_[frame].extra;
        if (missing.size() == 1) {
            extra = {missing[0] / 2, missing[0] - missing[0] / 2};
        } else if (missing.front() <= missing.back()) {
            extra[upper] = missing.front();
        } else {
            extra[lower] = missing.back();
        }
        stack();
    }

    void add_box(const Item& item) {
        if (item.kind == Kind::left_wall) {
            const auto [start, end] = ends_of(item.owner);
            result_.boxes[item.owner] = {item.left, start, frames_[item.owner].walls[1] + 1,
                                         end + 1};
        }
        if (item.kind != Kind::box) return;
        const Band& band = bands_[item.layer];
        const Rect box =
            Rect::at({item.left, band.top}, {item.breadth - item.loop_room, item.depth});
        result_.boxes[item.owner] = box;
        int top = box.top + margin_of_loops(outline_);
        for (const int loop : layers_.loops[item.owner]) top = add_loop(loop, box, top);
    }

    /// Returns where the next loop of that box can start.
    int add_loop(int index, Rect box, int top) {
        const Outline::Line& line = outline_.lines[index];
        const int depth = room_of_loop(outline_, line).height;
        const int wall = box.right - 1;
        const int turn = wall + (outline_.is_upright() ? 3 : 2);
        const int bottom = top + depth - 1;
        const Size label = as_if_upright(outline_, line.label);
        const Point place{turn + (outline_.is_upright() ? 2 : 1), top + (depth - label.height) / 2};
        result_.routes[index] = {{{wall, top}, {turn, top}, {turn, bottom}, {wall, bottom}},
                                 Rect::at(place, label)};
        return bottom + 2;
    }

    void trace(int line) {
        const std::vector<int>& chain = layers_.chains[line];
        if (chain.empty()) return;
        Route& route = result_.routes[line];
        const Segment& first = layers_.segments[chain.front()];
        const Segment& last = layers_.segments[chain.back()];
        const auto box_of = [&](int item) { return result_.boxes[layers_.items[item].owner]; };
        route.corners.push_back({first.pins[upper], box_of(first.items[upper]).bottom - 1});
        for (const int index : chain) {
            const Segment& segment = layers_.segments[index];
            const Item& item = layers_.items[segment.items[upper]];
            if (item.kind == Kind::label) route.label = place_of_label(item);
            const bool steps = segment.tracks[upper] != segment.tracks[lower];
            if (segment.pins[upper] == segment.pins[lower] && !steps) continue;
            route.corners.push_back({segment.pins[upper], track_at(segment, upper)});
            for (const Side side : sides) {
                if (steps) route.corners.push_back({segment.dogleg, track_at(segment, side)});
            }
            route.corners.push_back({segment.pins[lower], track_at(segment, lower)});
        }
        route.corners.push_back({last.pins[lower], box_of(last.items[lower]).top});
        if (ranking_.courses[line] == Course::backward) std::ranges::reverse(route.corners);
    }

    Rect place_of_label(const Item& item) const {
        const Size size = as_if_upright(outline_, outline_.lines[item.owner].label);
        const Band& band = bands_[item.layer];
        return Rect::at({item.left, band.top + (band.depth - size.height) / 2}, size);
    }

    Point turned(Point place) const {
        if (outline_.direction == Way::up || outline_.direction == Way::left)
            place.y = depth_ - 1 - place.y;
        return outline_.is_upright() ? place : Point{place.y, place.x};
    }

    void turn() {
        Rect all;
        const auto turn_area = [&](Rect& area) {
            if (!area.empty()) area = Rect::spanning(turned(area.origin()), turned(area.last()));
            all = all | area;
        };
        std::ranges::for_each(result_.boxes, turn_area);
        for (Route& route : result_.routes) {
            turn_area(route.label);
            for (Point& corner : route.corners) all = all | Rect::at(corner = turned(corner));
        }
        result_.size = {all.right, all.bottom};
    }

    const Outline& outline_;
    const Ranking& ranking_;
    Layers& layers_;
    /// From one track to the next.
    int pitch_;
    std::vector<Band> bands_;
    /// For each box of the outline that is a frame.
    std::vector<FrameEnds> frames_;
    std::vector<int> inner_first_;
    int depth_ = 0;
    Arrangement result_;
};

}  // namespace

Arrangement place_along(const Outline& outline, const Ranking& ranking, Layers& layers) {
    return Stacker(outline, ranking, layers).run();
}

}  // namespace hanji::graph
