#include "common/raster/segments.hpp"

#include <cmath>
#include <numeric>
#include <span>
#include <tuple>

namespace hanji::tracing {
namespace {

/// How far from its point a soft corner begins. The next cell may hold a junction, so no farther.
constexpr double corner_size = cell_pixels.width;

/// Whether a line through the three goes straight on at the second.
bool is_straight(Point from, Point via, Point to) {
    const auto product = [](std::int64_t a, std::int64_t b) { return a * b; };
    const Point in = via - from;
    const Point out = to - via;
    return product(in.x, out.y) == product(in.y, out.x) &&
           product(in.x, out.x) + product(in.y, out.y) > 0;
}

/// Where a soft corner at `corner` meets the line to `other`. It leaves half for the next corner.
Vertex corner_end(Point corner, Point other) {
    const Vertex way = vertex_at(other) - vertex_at(corner);
    return vertex_at(corner) + way * std::min(0.5, corner_size / length(way));
}

/// The segments of one pen, linked end to end. An end is an index into their points.
class Chains {
public:
    explicit Chains(std::span<const Point> points)
        : points_(points), partners_(points.size()), is_taken_(points.size()) {
        std::vector<End> ends(points.size());
        std::iota(ends.begin(), ends.end(), End{0});
        std::ranges::stable_sort(ends, {}, [&](End end) { return points[end]; });
        for (auto first = ends.begin(), last = first; first != ends.end(); first = last) {
            while (last != ends.end() && points[*last] == points[*first]) ++last;
            link({first, last});
        }
    }

    /// The points at which each chain starts, turns and ends. A loop ends where it starts.
    std::vector<std::vector<Point>> take_all() {
        std::vector<std::vector<Point>> chains;
        for (const bool loops : {false, true}) {
            for (End end = 0; end < points_.size(); ++end) {
                if (!is_taken_[end] && (loops || !partners_[end])) chains.push_back(take_from(end));
            }
        }
        return chains;
    }

private:
    using End = std::size_t;

    static End far_end(End end) { return end ^ 1U; }

    /// Pairs off the ends that meet at one point.
    void link(std::span<const End> meeting) {
        for (const End one : meeting) {
            for (const End other : meeting) {
                if (one == other || partners_[one] || partners_[other]) continue;
                if (meeting.size() == 2 ||
                    is_straight(points_[far_end(one)], points_[one], points_[far_end(other)])) {
                    partners_[one] = other;
                    partners_[other] = one;
                }
            }
        }
    }

    std::vector<Point> take_from(End start) {
        std::vector<Point> chain{points_[start]};
        for (std::optional<End> end = start; end && !is_taken_[*end];
             end = partners_[far_end(*end)]) {
            is_taken_[*end] = is_taken_[far_end(*end)] = true;
            const Point next = points_[far_end(*end)];
            if (chain.size() > 1 && is_straight(chain.end()[-2], chain.back(), next))
                chain.pop_back();
            chain.push_back(next);
        }
        if (chain.front() == chain.back() && is_straight(chain.end()[-2], chain[0], chain[1])) {
            // A loop was entered in the middle of a side.
            chain.pop_back();
            chain.front() = chain.back();
        }
        return chain;
    }

    std::span<const Point> points_;
    std::vector<std::optional<End>> partners_;
    std::vector<bool> is_taken_;
};

}  // namespace

bool Segments::PenOrder::operator()(const Pen& a, const Pen& b) const {
    const auto key = [](const Pen& pen) {
        return std::tuple(pen.width, pen.dashes, pen.style.foreground.code(),
                          pen.style.background.code(), pen.style.attributes);
    };
    return key(a) < key(b);
}

void Segments::add(const Pen& pen, Point from, Point to) {
    if (from == to) return;
    std::vector<Point>& ends = ends_[pen];
    ends.insert(ends.end(), {from, to});
}

std::vector<Stroke> Segments::strokes() const {
    std::vector<Stroke> strokes;
    for (const auto& [pen, ends] : ends_) {
        for (std::vector<Point>& chain : Chains(ends).take_all())
            strokes.push_back(stroke_through(pen, std::move(chain)));
    }
    return strokes;
}

Stroke Segments::stroke_through(const Pen& pen, std::vector<Point> points) const {
    Stroke stroke{pen, vertex_at(points.front()), {}, points.front() == points.back()};
    // A loop turns at its start too.
    if (stroke.is_closed) points.push_back(points[1]);
    for (std::size_t at = 1; at + 1 < points.size(); ++at) {
        const Point turn = points[at];
        const auto corner = corners_.find(turn);
        if (corner == corners_.end()) {
            stroke.steps.push_back({vertex_at(turn)});
            continue;
        }
        stroke.steps.push_back({corner_end(turn, points[at - 1])});
        stroke.steps.push_back({corner_end(turn, points[at + 1])});
        if (corner->second == Corner::round) stroke.steps.back().control = vertex_at(turn);
    }
    if (!stroke.is_closed) {
        stroke.steps.push_back({vertex_at(points.back())});
    } else {
        stroke.start = stroke.steps.back().to;
        if (!stroke.steps.back().control) stroke.steps.pop_back();
    }
    return stroke;
}

}  // namespace hanji::tracing
