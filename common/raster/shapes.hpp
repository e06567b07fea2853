#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "common/canvas/geometry.hpp"
#include "common/canvas/glyph.hpp"

// Blocks, lines and arrowheads as geometry. A font's own seldom reach the edges of the cell.
namespace hanji {

/// A cell of an image, in pixels at scale 1.
inline constexpr Size cell_pixels{8, 16};

struct Vertex {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vertex, Vertex) = default;
    friend constexpr Vertex operator+(Vertex a, Vertex b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vertex operator-(Vertex a, Vertex b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vertex operator*(Vertex a, double times) { return {a.x * times, a.y * times}; }
    friend constexpr double dot(Vertex a, Vertex b) { return a.x * b.x + a.y * b.y; }
    friend double length(Vertex a) { return std::sqrt(dot(a, a)); }
    friend Vertex unit(Vertex a) { return a * (1 / length(a)); }
    /// Turned a quarter clockwise.
    friend constexpr Vertex normal(Vertex a) { return {-a.y, a.x}; }
};
using Polygon = std::vector<Vertex>;

/// In pixels at scale 1, from the cell's top left.
struct Shape {
    std::vector<Rect> boxes;
    std::vector<Polygon> polygons;
    /// Below 255 for the shades.
    int opacity = 255;

    bool covers(Vertex place) const;
};

/// Whether it is one of Unicode's Block Elements: a part of a cell, or a shade.
constexpr bool is_block_element(char32_t code) {
    return code >= U'▀' && code <= U'▟';
}

/// Nothing for the glyphs that are left to a font.
std::optional<Shape> shape_of(const Glyph& glyph);

/// The underline and the stroke through a cell.
inline constexpr Rect underline_box{0, 14, cell_pixels.width, 15};
inline constexpr Rect strike_box{0, 8, cell_pixels.width, 9};

}  // namespace hanji
