#pragma once

#include <set>

#include "common/diagram/graph.hpp"
#include "common/diagram/plan.hpp"
#include "common/drawing/edit.hpp"

namespace hanji {

/// The words that `connect` and `rewire` take for their heads.
enum class Heads : std::uint8_t { one, both, plain };
/// For a connector that has 0, 1 or 2.
inline constexpr std::array heads_by_count = {Heads::plain, Heads::one, Heads::both};
/// Those that `align` takes.
enum class Edge : std::uint8_t { left, centre, right, top, middle, bottom };

/// What the diagram commands share: finding what a command names, and making its plan an edit.
class DiagramEdit {
public:
    DiagramEdit(const Canvas& canvas, const Command& command)
        : boxes(diagram::Grid(canvas)), canvas_(canvas), command_(command) {}

    /// The command's box of that number.
    Result<Rect> box(std::size_t index = 0) const;
    /// All of its boxes and areas, staying where they are. One inside another is left out.
    Result<std::vector<diagram::Placement>> placements() const;
    /// As placements(), but with the boxes of an area one by one.
    Result<std::vector<Rect>> each_box() const;
    /// The connector at the command's cell.
    Result<diagram::Connector> connector() const;
    /// The command's text.
    Result<std::vector<Canvas>> label_rows() const;

    /// A new connector, in the style of the boxes and of the lines that they have.
    diagram::Link new_link(Rect from, Rect to, Heads heads, bool is_dashed) const;

    // These add to the commands that take the edit back. They are run in the order of the calls.

    void undo_by(Command command) { inverse_.push_back(std::move(command)); }
    void undo_adding(Rect box, std::string label);
    void undo_connecting(Rect from, Rect to, std::string label);
    void undo_cutting(const diagram::Connection& connection);

    /// Carries the plan out. The boxes that it removes come back before all else that undoes it.
    Result<Edit> finish();
    /// For a change that is made without a plan.
    Edit finish(diagram::Outcome outcome);
    Size largest_canvas() const;

    const diagram::Boxes boxes;
    diagram::Plan plan;

private:
    template <class Value>
    Result<Value> checked(Result<Value> result) const {
        HANJI_TRY(boxes.check_steps());
        return result;
    }
    Result<Rect> find(const BoxName& name) const;
    Result<Rect> area_of(const BoxName& name) const;

    const Canvas& canvas_;
    const Command& command_;
    std::vector<Command> inverse_;
    /// A label that two connectors share comes back once.
    std::set<Point> labels_cut_;
    /// Something has gone that no command could bring back.
    bool lacks_inverse_ = false;
};

}  // namespace hanji
