#pragma once

#include <optional>

#include "common/diagram/box_text.hpp"
#include "common/drawing/edit.hpp"

namespace hanji::editor {

class Context;

/// What typing does inside a box: the box grows, and a label in the middle stays there. Outside of
/// one, none of these does anything.
class Labelling {
public:
    explicit Labelling(Context& context) : context_(context) {}

    /// Puts the cursor after the box's last word, or in its middle.
    void go_to_label(Rect box);
    /// Goes to another cell of a table. Returns false if the cursor is in none.
    bool go_to_next_cell(int step);
    /// Whether the cursor can go there without leaving its box.
    bool has_room_up_to(Point place) const;

    /// Finds the box that the next commands are for.
    void look_around();
    /// Its top left.
    std::optional<Point> anchor() const;
    void end_run();
    /// Where a typed cell has gone. The room may have moved the box before it had grown that far.
    Point followed(Point place, const Stage& stage) const;
    void follow(const Stage& stage);

    /// Prepares for a glyph of that width, which may move the cursor. Returns false if the box
    /// cannot grow.
    bool make_room(int width, bool is_inserted);
    /// Call it when a glyph has been erased.
    void centre_line();
    /// For Enter and Backspace. They return whether they have dealt with the key.
    bool start_next_line();
    bool return_to_line_above();

private:
    struct Spot {
        Rect box;
        diagram::Compartment compartment;
    };

    std::optional<Spot> spot_at(Point place) const;
    bool should_centre(const Spot& spot) const;
    /// The words of the cursor's row, and the blanks between them and the cursor.
    Rect span_of(const Spot& spot) const;
    bool grow(const Spot& spot, Point by);
    void move_words(Rect words, Point by);

    Context& context_;
    /// These two are set while a run of typing is in a box.
    std::optional<Spot> spot_;
    bool is_centred_ = false;
};

}  // namespace hanji::editor
