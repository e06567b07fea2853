#pragma once

#include <optional>
#include <vector>

#include "common/diagram/connectors.hpp"
#include "common/drawing/edit.hpp"

namespace hanji::editor {

class Context;

/// The selected boxes, or the selected connector. A selected rectangle that holds whole boxes and
/// cuts through none stands for those boxes, and for the words and lines among them.
class Shapes {
public:
    explicit Shapes(Context& context) : context_(context) {}

    bool has_boxes() const { return !boxes_.empty(); }
    /// None of them is in another, if they come from a rectangle.
    const std::vector<Rect>& boxes() const { return boxes_; }
    bool is_rectangle() const { return is_rectangle_; }
    Rect bounds() const;
    /// Null if none is selected.
    const diagram::Connector* connector() const { return connector_ ? &*connector_ : nullptr; }
    /// The cell by which commands name the connector.
    Point handle() const { return handle_; }
    /// Whether the arrows move shapes, and not the cursor. A rectangle selected with keys does not
    /// count, since the next arrow may well be meant to leave it.
    bool takes_keys() const {
        return connector_ || (has_boxes() && (!is_rectangle_ || is_grabbed_));
    }
    /// Whether the cell is a part of a selected wall or line.
    bool outlines(Point place) const;

    /// The command, with the selected boxes as its subject.
    Command on_boxes(Command command) const;
    /// Moves by key are one step, until something else is selected.
    std::uint32_t step() const { return step_; }

    void select(std::vector<Rect> boxes);
    void select(diagram::Connector connector, Point handle);
    /// Adds the box, or takes it away.
    void toggle(Rect box);
    /// The rectangle was made with the mouse.
    void grab_rectangle() { is_grabbed_ = true; }
    void clear();

    /// The user has moved them.
    void shift(Point by);
    void follow(const Stage& stage);
    /// Reads them from the canvas again, and drops those that have gone.
    void update();

private:
    void update_connector(const diagram::Boxes& all, const diagram::Connector& old);

    Context& context_;
    std::vector<Rect> boxes_;
    bool is_rectangle_ = false;
    bool is_grabbed_ = false;
    std::optional<diagram::Connector> connector_;
    Point handle_;
    std::uint32_t step_ = 0;
};

/// The connector whose line is at the cell, if it leads to a box or branches. Any other line is
/// only a part of the picture.
std::optional<diagram::Connector> live_connector_at(const diagram::Boxes& boxes, Point place);

/// The box that a connector is to end at, when it is let go there. A frame counts only by its wall.
std::optional<Rect> box_to_connect(const diagram::Boxes& boxes, Point place);

/// The next in the round of styles that a key goes through.
constexpr LineStyle style_after(LineStyle style) {
    return style == LineStyle::ascii ? LineStyle::single
                                     : static_cast<LineStyle>(static_cast<int>(style) + 1);
}

/// If the place is in the box's wall, a connector ends just there.
inline BoxName pointed_at(Rect box, Point place) {
    return {BoxName::By::corner, box.origin(), place};
}

}  // namespace hanji::editor
