#pragma once

#include <optional>
#include <string>

#include "common/canvas/canvas.hpp"
#include "common/diagram/ways.hpp"

namespace hanji::diagram {

inline constexpr char32_t no_break_space = 0xA0;

/// Tells lines, heads and text apart on a canvas, in ASCII and in Unicode. Beyond its edges all is
/// blank. It keeps nothing, so the canvas may change between calls.
class Grid {
public:
    explicit Grid(const Canvas& canvas) : canvas_(&canvas) {}

    const Canvas& canvas() const { return *canvas_; }
    const Cell& cell(Point place) const {
        return canvas_->bounds().contains(place) ? canvas_->at(place) : canvas_->blank();
    }
    /// A space for a blank, and for the no-break spaces of a diagram copied from a web page.
    char32_t glyph(Point place) const {
        const char32_t code = cell(place).glyph().first();
        return code == canvas_->blank().glyph().first() || code == no_break_space ? ' ' : code;
    }
    bool is_blank(Point place) const { return glyph(place) == ' '; }
    bool is_blank(Rect area) const {
        return !any_point(area, [&](Point place) { return !is_blank(place); });
    }

    /// The arms that the glyph has wherever it stands. A + has none.
    Ways own_arms(Point place) const;
    /// The arms that it could have, given the right neighbours.
    Ways possible_arms(Point place) const;
    /// The arms that it has here, if it is a part of a line.
    Ways arms(Point place) const;
    /// Which way it points, if it is an arrowhead. A v in a word is none.
    std::optional<Way> head(Point place) const;
    /// Whether it is a straight piece or a head that lies along `way`, in either direction.
    bool runs_along(Point place, Way way) const;
    /// Whether a line that comes to `place` along `way` goes on into it.
    bool continues(Point place, Way way) const;

    /// Whether it is a line or a head, and not punctuation.
    bool is_line(Point place) const;
    bool is_text(Point place) const { return !is_blank(place) && !is_line(place); }

    /// The text around a cell in its row, as far as only single blanks part it.
    Rect phrase_at(Point place) const;
    /// The glyphs of a part of one row.
    std::string text_of(Rect row) const;

private:
    /// The ways in which a neighbour reaches into the cell by its own arms, or as a head.
    Ways reached_from(Point place) const;

    const Canvas* canvas_;
};

/// The arrowhead for `way` that matches `like`, which is another.
char32_t head_like(char32_t like, Way way);

/// Calls `visit(Point)` for the cells of `area` that are not blank, tile by tile. Empty space
/// takes next to no time.
template <class Visit>
void for_each_mark(const Grid& grid, Rect area, Visit visit) {
    area = area & grid.canvas().bounds();
    for_each_point(tiles_of(area), [&](Point which) {
        const Rect part = within_tile(area, which) + tile_origin(which);
        if (grid.canvas().tile(which).is_uniform() && grid.is_blank(part.origin())) return;
        for_each_point(part, [&](Point place) {
            if (!grid.is_blank(place)) visit(place);
        });
    });
}

}  // namespace hanji::diagram
