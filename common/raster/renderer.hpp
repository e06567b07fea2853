#pragma once

#include <functional>
#include <unordered_map>

#include "common/canvas/canvas.hpp"
#include "common/canvas/palette.hpp"
#include "common/raster/fonts.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {

inline constexpr std::int64_t max_image_pixels = 100'000'000;
inline constexpr int max_image_scale = 16;

/// Turns cells into pixels. A canvas of letters has one pixel a cell, times the scale.
class Renderer {
public:
    struct Options {
        Theme theme = Theme::dark;
        int scale = 1;
        /// Hears of each cell that no font can draw in full.
        std::function<void(Point, const Glyph&)> on_missing;
        /// What the first 16 colours of the cells stand for.
        std::optional<Palette> palette;
        /// It sets the size of a cell, and draws the glyphs that it has.
        std::optional<Typeface> typeface;
    };

    explicit Renderer(Options options) : options_(std::move(options)), fonts_(options_.scale) {}

    /// The pixels of one cell of this canvas.
    Size cell_size(const Canvas& canvas) const;
    /// The pixels of `area`, which lies on the canvas. Fails if they are too many.
    /// With `Rgba` for a pixel, the default background is transparent.
    template <class Pixel = Rgb>
    Result<Raster<Pixel>> render(const Canvas& canvas, Rect area);

private:
    struct Inked {
        Coverage coverage;
        bool is_whole = true;
    };

    const Inked& inked(const Cell& cell);
    std::optional<Inked> from_typeface(const Cell& cell) const;
    Inked from_outlines(const Cell& cell);
    template <class Pixel>
    void draw(const Cell& cell, Point place, Rect target, Raster<Pixel>& image);

    Options options_;
    Fonts fonts_;
    /// By glyph and attributes. In a typeface, bold stands for bright ink.
    std::unordered_map<Cell, Inked, CellHash> cache_;
    std::int64_t cached_pixels_ = 0;
};

}  // namespace hanji
