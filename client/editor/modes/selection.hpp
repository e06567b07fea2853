#pragma once

#include <optional>

#include "common/drawing/edit.hpp"

namespace hanji::editor {

class Context;

/// The selected rectangle. Without one, its commands act on the selected boxes, or else on the
/// glyph at the cursor.
class Selection {
public:
    explicit Selection(Context& context) : context_(context) {}

    explicit operator bool() const { return !area_.empty(); }
    /// Empty if nothing is selected.
    Rect area() const { return area_; }
    bool contains(Point place) const { return area_.contains(place); }
    /// The part of the canvas that its commands act on.
    Rect target() const;

    void select(Rect area);
    void clear() { select({}); }
    /// Moves the cursor, and selects from where the selection began to there.
    void extend_to(Point place);
    void follow(const Stage& stage);

    /// Whether the arrows extend it without Shift, which some terminals do not report.
    bool is_sticky() const { return sticky_; }
    void toggle_sticky();
    void unstick() { sticky_ = false; }

    void erase();
    void fill();
    void tint();
    void flip(Axis axis);

private:
    Command on_target(Verb verb, std::string_view glyph = {}) const;
    void paint(Command command);

    Context& context_;
    Rect area_;
    /// The corner that stays while the cursor moves.
    Point anchor_;
    bool sticky_ = false;
};

}  // namespace hanji::editor
