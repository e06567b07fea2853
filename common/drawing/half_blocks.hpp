#pragma once

#include <array>

#include "common/canvas/cell.hpp"

// A cell as two square pixels, one above the other.
namespace hanji {

struct Pixel {
    Colour colour;
    /// The terminal has two default colours. This tells which is meant.
    bool is_default_ink = false;

    static Pixel ink(Colour colour) { return {colour, colour.is_default()}; }
    static Pixel paper(Colour colour) { return {colour}; }
    /// What a command paints with: the pen's foreground, or to erase, its background.
    static Pixel of_pen(const Style& pen, bool erases) {
        return erases ? paper(pen.background) : ink(pen.foreground);
    }
    friend bool operator==(Pixel, Pixel) = default;
};

/// The upper and the lower. A glyph that is no block counts as its background.
std::array<Pixel, 2> pixels_of(const Cell& cell);
Cell cell_of_pixels(Pixel upper, Pixel lower);

/// Whether its two pixels are all that the cell shows: it is a space, or a full or half block.
bool is_pixels(const Cell& cell);
/// The cell with its upper (0) or lower (1) pixel changed. It is `blank` if nothing is left.
Cell with_pixel(const Cell& cell, int half, Pixel pixel, const Cell& blank);

}  // namespace hanji
