#pragma once

#include <array>

#include "server/history/writes.hpp"

// Where the cells that a stage touched have gone since.
namespace hanji::server {

/// Follows one row or column, or the gap before one, as others are inserted and deleted.
class LineDrift {
public:
    LineDrift(Line line, int index, bool is_gap = false)
        : line_(line), index_(index), is_gap_(is_gap) {}

    void pass(const LoggedStage& logged);
    void shift(int by) { index_ += by; }

    int index() const { return index_; }
    bool is_deleted() const { return deleted_by_.has_value(); }

private:
    Line line_;
    int index_;
    bool is_gap_;
    /// While it is deleted it is followed as a gap, until that stage is reversed.
    std::optional<StageId> deleted_by_;
    /// A line that comes back exactly here goes before this gap, if that is where it was.
    std::vector<StageId> deleted_just_before_;
};

LineDrift drifted(LineDrift line, const Writes::Stages& later);

/// How far each of two rectangles has gone since the stage `since`: with rows and columns, and
/// with whatever has carried both of them whole. Nothing if a row or column has parted one.
std::optional<std::array<Point, 2>> drift_of(std::array<Rect, 2> areas, StageId since,
                                             const Writes::Stages& later);

}  // namespace hanji::server
