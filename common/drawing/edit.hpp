#pragma once

#include <compare>
#include <memory>
#include <vector>

#include "common/canvas/carry.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

/// Names a stage by its entry, and its place among that entry's stages.
struct StageId {
    std::uint64_t seq = 0;
    std::uint32_t index = 0;

    friend auto operator<=>(StageId, StageId) = default;
};

/// One move of cells, or one change of shapes. It is never switched off: a later stage reverses it,
/// so that the work which lies on it comes along.
struct Stage {
    /// The numbers are those of proto/log.proto.
    enum class Kind : std::uint8_t {
        block,
        shapes,
        insert_row,
        insert_column,
        delete_row,
        delete_column,
    };
    /// A command that would need more writes plain cells instead.
    static constexpr std::size_t max_carries = 65'536;

    Kind kind = Kind::block;
    /// The row or column.
    int index = 0;
    /// Each reads the canvas as it is beneath this stage. Later ones lie on top.
    std::vector<Carry> carries;
    /// These read the canvas as it is beneath the stage that this one reverses.
    std::vector<Carry> restored;
    /// On top of both. It has no size or blank.
    Diff writes;
    StageId reverses;
    /// For shapes: the commands that take it back once its surroundings have changed.
    std::vector<Command> inverse;
    /// It only made room for typing, so an undo that cannot reverse it goes on without that.
    bool is_optional = false;

    static Kind kind_of(Line line, bool inserts) {
        if (line == Line::row) return inserts ? Kind::insert_row : Kind::delete_row;
        return inserts ? Kind::insert_column : Kind::delete_column;
    }
    bool changes_line() const { return kind >= Kind::insert_row; }
    bool inserts() const { return kind == Kind::insert_row || kind == Kind::insert_column; }
    Line line() const {
        return kind == Kind::insert_row || kind == Kind::delete_row ? Line::row : Line::column;
    }
    /// The columns and rows that it adds to the canvas.
    Point growth() const {
        if (!changes_line()) return {};
        return (line() == Line::row ? Point{0, 1} : Point{1, 0}) * (inserts() ? 1 : -1);
    }
    Size size_after(Size before) const {
        return {std::clamp(before.width + growth().x, 1, max_canvas_side),
                std::clamp(before.height + growth().y, 1, max_canvas_side)};
    }
    /// Adds every cell that it carries to, restores or writes.
    void add_to(Region& region) const;
};

/// What undo and blame need to know of an entry besides its diff.
struct Rearrangement {
    std::vector<Stage> stages;
    /// The entry's ordinary writes, which lie on the stages. A write without stages has them in its
    /// diff instead, and the size there is then only the result of `at_least`.
    Diff writes;
    /// The canvas is at least this large, until the entry's step is next undone or redone.
    Size at_least;
};

/// What a command does to a canvas.
struct Edit {
    Diff diff;
    /// Null if it only writes.
    std::shared_ptr<Rearrangement> rearrangement;
};

/// Writes to `target` what the carry takes from `source`. Both are clipped.
void apply_carry(const Carry& carry, const Canvas& source, Canvas& target);

/// Applies all of the stage but what it restores, clipped to the size that the canvas comes to.
void apply_stage(const Stage& stage, Canvas& canvas);

/// The stage that turns `before` into `after` by `carries`, and by writes for what they leave to do
/// within `area`. Cells that are carried away are written too, so that none shows in two places,
/// and so are those of `vacated`.
Stage make_stage(const Canvas& before, const Canvas& after, std::vector<Carry> carries, Rect area,
                 Rect vacated = {});

/// An edit of one stage.
Edit make_edit(Diff diff, Stage stage);

}  // namespace hanji
