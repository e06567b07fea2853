#include "common/raster/line_art.hpp"

#include <vector>

namespace hanji::tracing {
namespace {

using enum Piece::Kind;
using enum Piece::Drawn;

/// Whether `piece` takes an arm towards a neighbour that, like itself, only could have one.
bool asks_for_arm(const Pieces& pieces, Point place, const Piece& piece, Direction direction) {
    const Piece& next = pieces.at(place + direction);
    if (piece.kind == round_corner)
        return (next.kind == round_corner || next.kind == joint) && !across.has(direction);
    if (piece.kind != head || next.kind == head) return false;
    if (direction == back(piece.pointing)) return true;
    // A head that is set in a wall may stand next to its corner.
    const Piece* opposite = piece_at(pieces, place + back(direction));
    return next.kind == joint && opposite != nullptr &&
           (opposite->kind == joint || opposite->own.has(direction));
}

bool has_arm(const Pieces& pieces, Point place, const Piece& piece, Direction direction) {
    if (piece.own.has(direction)) return true;
    if (!piece.possible.has(direction)) return false;
    const Piece* next = piece_at(pieces, place + direction);
    if (next == nullptr) return false;
    return next->own.has(back(direction)) ||
           (next->possible.has(back(direction)) &&
            (asks_for_arm(pieces, place, piece, direction) ||
             asks_for_arm(pieces, place + direction, *next, back(direction))));
}

/// The neighbouring joints that a + would join. Finished corners count only if there are no others.
Directions joints_beside(const Pieces& pieces, Point place) {
    Directions corners;
    Directions others;
    for (const Direction direction : all_directions) {
        const Piece* next = piece_at(pieces, place + direction);
        if (is_diagonal(direction) || next == nullptr || next->kind != joint) continue;
        (next->arms.is_bend() ? corners : others).add(direction);
    }
    return others.empty() ? corners : others;
}

/// Two corners may stand side by side, so a + joins another only if it would end otherwise.
void link_joints(Pieces& pieces) {
    std::vector<std::pair<Point, Directions>> ends;
    for (const auto& [place, piece] : pieces) {
        if (piece.kind == joint && piece.arms.count() < 2)
            ends.emplace_back(place, joints_beside(pieces, place));
    }
    for (const auto& [place, joints] : ends) {
        for (const Direction direction : all_directions) {
            if (!joints.has(direction)) continue;
            pieces.at(place).arms.add(direction);
            pieces.at(place + direction).arms.add(back(direction));
        }
    }
}

/// Gives every piece its own arms, and those that its neighbours ask for.
void link(Pieces& pieces) {
    for (auto& [place, piece] : pieces) {
        piece.arms = {};
        for (const Direction direction : all_directions) {
            if (has_arm(pieces, place, piece, direction)) piece.arms.add(direction);
        }
    }
    link_joints(pieces);
}

bool is_wall(const Piece* piece) {
    return piece != nullptr && (!piece->own.empty() || piece->kind == joint);
}

/// Whether it has the arms that its kind needs.
bool is_complete(const Pieces& pieces, Point place, const Piece& piece) {
    if (piece.kind == underscore || !piece.own.empty()) return true;
    if (piece.kind == round_corner) return piece.arms.count() >= 2 && piece.arms != across;
    if (piece.kind != head) return !piece.arms.empty();
    const Direction tail = back(piece.pointing);
    if (piece.arms.has(tail) || piece.arms.count() == 2) return true;
    // Between two walls that are close, the head is all there is of a line.
    return is_wall(piece_at(pieces, place + piece.pointing)) &&
           (!piece.arms.empty() || is_wall(piece_at(pieces, place + tail)));
}

void drop_incomplete(Pieces& pieces) {
    std::vector<Point> incomplete;
    for (const auto& [place, piece] : pieces) {
        if (!is_complete(pieces, place, piece)) incomplete.push_back(place);
    }
    for (const Point place : incomplete) pieces.erase(place);
    link(pieces);
}

bool is_surely_drawn(const Piece& piece) {
    const bool turns = !(piece.arms & across).empty() && (piece.arms & across) != piece.arms;
    return piece.drawn == always || (turns && piece.kind != symbol);
}

/// Whether `piece` is drawn because `drawn` is, which is its neighbour in that direction.
bool hangs_on(const Piece& piece, Direction direction, const Piece& drawn) {
    if (piece.drawn == if_near) return true;
    if (piece.arms.has(direction) && drawn.arms.has(back(direction))) return true;
    if (piece.drawn != if_pointing) return false;
    if (piece.kind == head) return direction == piece.pointing;
    return piece.own.has(direction) || (drawn.kind == underscore && piece.own == upright);
}

/// The pieces that are surely drawn, and all that hang on them.
Pieces drawn_pieces(Pieces pieces) {
    Pieces drawn;
    std::vector<Point> pending;
    for (const auto& [place, piece] : pieces) {
        if (is_surely_drawn(piece)) pending.push_back(place);
    }
    for (const Point place : pending) drawn.insert(pieces.extract(place));
    while (!pending.empty()) {
        const Point place = pending.back();
        pending.pop_back();
        for (const Direction direction : all_directions) {
            const Piece* next = piece_at(pieces, place + direction);
            if (next == nullptr || !hangs_on(*next, back(direction), drawn.at(place))) continue;
            drawn.insert(pieces.extract(place + direction));
            pending.push_back(place + direction);
        }
    }
    return drawn;
}

/// A drawing that has lines of colons uses = for its dashed lines, as Hanji's own do.
void read_equals_as_dashes(Pieces& pieces) {
    if (std::ranges::none_of(pieces, [](const auto& entry) { return entry.second.glyph == ':'; }))
        return;
    for (auto& [place, piece] : pieces) {
        if (piece.glyph != '=') continue;
        piece.weights = {};
        piece.dashes = Dashes::dashed;
    }
}

/// The arms with which it would go on to a wall.
Directions reaching_arms(const Piece& piece) {
    if (piece.kind == joint && piece.arms.count() == 1)
        return Directions::along(piece.arms.first());
    if (piece.kind == head && piece.arms.empty()) return {back(piece.pointing)};
    return piece.own;
}

/// Carries each line that stops next to another on to the middle of it.
void reach_walls(Pieces& pieces) {
    for (auto& [place, piece] : pieces) {
        const Directions reaching = reaching_arms(piece);
        for (const Direction direction : all_directions) {
            const auto found =
                reaching.has(direction) ? pieces.find(place + direction) : pieces.end();
            if (found == pieces.end() || found->second.kind == underscore) continue;
            Piece& wall = found->second;
            const bool meets_tip = wall.kind == head && wall.pointing == back(direction);
            if (meets_tip && !reaching.is_straight()) {
                // The arm of a ┤ would blunt the head that touches it.
                piece.arms.remove(direction);
            } else {
                piece.arms.add(direction);
                wall.arms.add(back(direction));
            }
        }
    }
}

/// ASCII has no corners of its own, so where one line ends on the last cell of another, the rest
/// of that cell is cut off.
void cut_overhangs(Pieces& pieces, const diagram::Grid& grid) {
    for (auto& [place, piece] : pieces) {
        if (piece.glyph >= 0x80 || piece.kind != line || piece.arms == piece.own) continue;
        for (const Direction end : all_directions) {
            if (!piece.own.has(end) || !grid.is_blank(place + end)) continue;
            const bool overhangs =
                is_diagonal(end) ? piece.arms.has(turned(end, 1)) || piece.arms.has(turned(end, -1))
                                 : pieces.contains(place + back(end));
            if (overhangs && !pieces.contains(place + end)) piece.arms.remove(end);
        }
    }
}

}  // namespace

Result<Pieces> line_art(const Canvas& canvas) {
    const diagram::Grid grid(canvas);
    HANJI_ASSIGN(Pieces pieces, possible_pieces(grid));
    link(pieces);
    // Twice, since a corner may have had its second arm from a piece that was dropped.
    drop_incomplete(pieces);
    drop_incomplete(pieces);
    pieces = drawn_pieces(std::move(pieces));
    read_equals_as_dashes(pieces);
    reach_walls(pieces);
    cut_overhangs(pieces, grid);
    return pieces;
}

}  // namespace hanji::tracing
