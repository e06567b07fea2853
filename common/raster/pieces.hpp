#pragma once

#include <map>

#include "common/diagram/grid.hpp"
#include "common/diagram/line_glyphs.hpp"
#include "common/raster/directions.hpp"
#include "common/raster/figure.hpp"

// What each character could be in a drawing, going by the characters around it.
namespace hanji::tracing {

/// A cell as a part of a line. Its arms reach from its centre towards its neighbours.
struct Piece {
    enum class Kind : std::uint8_t {
        line,
        underscore,
        joint,
        round_corner,
        cut_corner,
        head,
        symbol,
    };
    /// When it is a part of a drawing, and not punctuation.
    enum class Drawn : std::uint8_t {
        if_joined,    ///< One of its arms meets an arm of the drawing.
        if_pointing,  ///< It points at the drawing.
        if_near,      ///< Any of its neighbours is drawn.
        always,
    };

    Kind kind = Kind::line;
    /// The arms that it has wherever it stands.
    Directions own;
    /// The arms that it takes if a neighbour asks for them.
    Directions possible;
    Drawn drawn = Drawn::if_joined;
    /// Of its own arms. One that has none takes its neighbour's.
    Arms weights{};
    Dashes dashes = Dashes::none;
    /// Of a head.
    Direction pointing = Direction::up;
    char32_t glyph = ' ';
    /// The arms that it has here.
    Directions arms;
};

using Pieces = std::map<Point, Piece>;

inline constexpr std::size_t max_pieces = 1'000'000;

/// Every cell that could be a part of a line. Their arms are not yet known.
Result<Pieces> possible_pieces(const diagram::Grid& grid);

constexpr bool is_one_of(char32_t code, std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
}

/// Null if there is none.
inline const Piece* piece_at(const Pieces& pieces, Point place) {
    const auto found = pieces.find(place);
    return found != pieces.end() ? &found->second : nullptr;
}

}  // namespace hanji::tracing
