#include "server/history/drift.hpp"

#include <algorithm>

#include "common/drawing/following.hpp"

namespace hanji::server {
namespace {

class AreaDrift {
public:
    explicit AreaDrift(Rect area)
        : edges_{{{Line::column, area.left},
                  {Line::row, area.top},
                  {Line::column, area.last().x},
                  {Line::row, area.last().y}}} {}

    void pass(const LoggedStage& logged) {
        for (LineDrift& edge : edges_) edge.pass(logged);
    }
    void shift(Point by) {
        for (std::size_t index = 0; index < edges_.size(); ++index)
            edges_[index].shift(index % 2 == 0 ? by.x : by.y);
    }

    Rect area() const {
        return {edges_[0].index(), edges_[1].index(), edges_[2].index() + 1, edges_[3].index() + 1};
    }
    bool has_lost_edge() const { return std::ranges::any_of(edges_, &LineDrift::is_deleted); }

private:
    std::array<LineDrift, 4> edges_;
};

/// How far the stage carries all of `area`.
Point carried_by(const Stage& stage, Rect area) {
    const Point by = followed(area.origin(), stage) - area.origin();
    const bool mirrors = !stage.carries.empty() && stage.carries.front().mirror;
    return !mirrors && followed(area.last(), stage) - area.last() == by ? by : Point{};
}

}  // namespace

void LineDrift::pass(const LoggedStage& logged) {
    const Stage& stage = logged.stage;
    if (!stage.changes_line() || stage.line() != line_) return;
    const bool is_gap = is_gap_ || is_deleted();
    if (!stage.inserts()) {
        if (index_ == stage.index && !is_gap) deleted_by_ = logged.id;
        if (index_ == stage.index + 1) deleted_just_before_.push_back(logged.id);
        if (index_ > stage.index) --index_;
    } else if (deleted_by_ == stage.reverses) {
        deleted_by_.reset();
        index_ = stage.index;
    } else if (index_ > stage.index ||
               (index_ == stage.index &&
                (!is_gap || std::ranges::count(deleted_just_before_, stage.reverses) > 0))) {
        ++index_;
    }
}

LineDrift drifted(LineDrift line, const Writes::Stages& later) {
    for (const LoggedStage& logged : later) line.pass(logged);
    return line;
}

std::optional<std::array<Point, 2>> drift_of(std::array<Rect, 2> areas, StageId since,
                                             const Writes::Stages& later) {
    std::array drifts = {AreaDrift(areas[0]), AreaDrift(areas[1])};
    std::map<StageId, Point> carried;
    for (const LoggedStage& logged : later) {
        const Stage& stage = logged.stage;
        if (stage.changes_line()) {
            for (AreaDrift& drift : drifts) drift.pass(logged);
            continue;
        }
        // A reversal takes back what its stage brought, and not what that stage had covered.
        const auto reversed = carried.find(stage.reverses);
        if (stage.reverses > since && reversed == carried.end()) continue;
        Point by = carried_by(stage, drifts[0].area() | drifts[1].area());
        if (reversed != carried.end() && by == Point{} && !stage.restored.empty())
            by = -reversed->second;
        if (by == Point{}) continue;
        carried[logged.id] = by;
        for (AreaDrift& drift : drifts) drift.shift(by);
    }
    std::array<Point, 2> offsets;
    for (std::size_t side = 0; side < areas.size(); ++side) {
        const Rect now = drifts[side].area();
        constexpr Rect any_canvas = Rect::of({max_canvas_side, max_canvas_side});
        if (drifts[side].has_lost_edge() || now.size() != areas[side].size() ||
            !any_canvas.contains(now))
            return std::nullopt;
        offsets[side] = now.origin() - areas[side].origin();
    }
    return offsets;
}

}  // namespace hanji::server
