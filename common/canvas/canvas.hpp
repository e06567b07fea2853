#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/canvas/diff.hpp"

namespace hanji {

inline constexpr int max_canvas_side = 32'768;
inline constexpr std::uint32_t max_tiles_a_side = max_canvas_side / tile_side;
inline constexpr std::int64_t max_canvas_cells = std::int64_t{1} << 26;
inline constexpr Size default_canvas_size{80, 24};

/// The blank of a canvas of letters, which stands for white.
inline constexpr char32_t letter_canvas_blank = 'O';

/// The size, if a canvas may have it.
Result<Size> canvas_size(std::int64_t width, std::int64_t height);

/// A grid of cells. Blank space takes no memory, and copying is cheap: copies share their tiles
/// until they are written, and may be used by different threads.
class Canvas {
public:
    Canvas() : Canvas(default_canvas_size) {}
    explicit Canvas(Size size, Cell blank = {});

    Size size() const { return size_; }
    Rect bounds() const { return Rect::of(size_); }
    /// What clearing and growing put in a cell.
    const Cell& blank() const { return blank_; }
    bool is_letter_canvas() const { return blank_.glyph().is(letter_canvas_blank); }

    /// The stored cell, which may be a lone half of a wide glyph. `place` must be on the canvas.
    const Cell& at(Point place) const {
        const Point which = tile_of(place);
        return tile(which).at(place - tile_origin(which));
    }
    /// The cell as people see it: a lone half is blank.
    Cell shown(Point place) const;
    /// The glyphs of one row, in UTF-8.
    std::string row_text(int y) const;

    /// A tile's cells beyond the edge of the canvas may hold anything.
    const Tile& tile(Point which) const { return (*(*rows_)[which.y])[which.x]; }
    Rect tiles() const { return tiles_of(bounds()); }
    /// The cells of a tile that are on the canvas.
    TileMask cells_of(Point which) const { return TileMask::of(within_tile(bounds(), which)); }

    /// Calls `visit(Rect, Cell)` for rectangles of equal cells that together cover `area`, which
    /// must lie on the canvas. Blank space takes few calls.
    template <class Visit>
    void for_each_patch(Rect area, Visit visit) const {
        for_each_point(tiles_of(area), [&](Point which) {
            const Rect part = within_tile(area, which) + tile_origin(which);
            if (tile(which).is_uniform()) return visit(part, tile(which).at({}));
            for_each_point(part, [&](Point place) { visit(Rect::at(place), at(place)); });
        });
    }

    // Writes are clipped to the canvas.
    void apply(const Diff& diff);
    void apply(const Stencil& stencil);
    void fill(Rect area, const Cell& cell);
    /// Writes `cell`, and its right half too if it is the left half of a wide glyph.
    void put(Point place, const Cell& cell);
    /// Takes `area` of another canvas, which must lie on it, and puts it at `to`.
    void copy(const Canvas& source, Rect area, Point to);
    /// The same for `area` of one tile.
    void copy(const Tile& source, Rect area, Point to);
    /// Drops the cells that are cut off. New cells are blank.
    void resize(Size size);

    /// A canvas of just `area`, which must lie on this one.
    Canvas cropped(Rect area) const;
    /// The canvas with each cell changed. Its blank stays.
    Canvas transformed(const std::function<Cell(const Cell&)>& change) const;

    /// Depends on the size, the blank and the cells alone. Stored files rely on its value.
    std::uint64_t hash() const;

    friend bool operator==(const Canvas& a, const Canvas& b);

private:
    using TileRow = CopyOnWrite<std::vector<Tile>>;

    void set(Point place, const Cell& cell);
    Tile& edit_tile(Point which) { return rows_.edit()[which.y].edit()[which.x]; }

    Size size_;
    Cell blank_;
    CopyOnWrite<std::vector<TileRow>> rows_;
};

/// The writes that make `from` equal to `to`: the size, the blank and the cells that differ.
Diff difference(const Canvas& from, const Canvas& to);

/// The writes that make `area` of `from` equal to that of `to`, as far as both have it.
Diff difference(const Canvas& from, const Canvas& to, Rect area);

}  // namespace hanji
