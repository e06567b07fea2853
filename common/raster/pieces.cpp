#include "common/raster/pieces.hpp"

namespace hanji::tracing {
namespace {

using enum Direction;
using enum Piece::Kind;
using enum Piece::Drawn;

constexpr Arms weights_along(Direction direction, Weight weight) {
    Arms weights{};
    weights[index_of(direction) / 2] = weights[index_of(back(direction)) / 2] = weight;
    return weights;
}

/// Whether it is neither blank nor anything that lines are made of.
bool is_word(char32_t code) {
    const bool is_arrow_or_shape = code >= U'←' && code <= U'◿';
    return !is_arrow_or_shape && !is_one_of(code, U" -=_|:+/\\<>^.,'`*#×");
}

/// A cell, and the characters around it.
class Place {
public:
    Place(const diagram::Grid& grid, Point point) : grid_(&grid), point_(point) {}

    char32_t glyph() const { return grid_->glyph(point_); }
    bool is(std::u32string_view glyphs) const { return is_one_of(glyph(), glyphs); }
    Place operator[](Direction direction) const { return {*grid_, point_ + direction}; }

    /// A letter that is set in a line, or ends one, is a head or a dot.
    bool is_in_word() const {
        const bool is_set_in_line = (*this)[left].is(U"-=|+") && (*this)[right].is(U"-=|+");
        const bool ends_pipe = is(U"v") && (*this)[up].is(U"|");
        return is_word(glyph()) && !(is(U"vox") && is_set_in_line) && !ends_pipe;
    }
    bool touches_word() const { return is_word_at(left) || is_word_at(right); }
    /// Whether a word is on that side, at most one blank away.
    bool is_near_word(Direction side) const {
        return is_word_at(side) || ((*this)[side].is(U" ") && (*this)[side].is_word_at(side));
    }
    bool is_near_word() const { return is_near_word(left) || is_near_word(right); }
    /// Whether the run of this character that it is in has words on both sides.
    bool is_between_words() const {
        return past_run(left)[right].is_near_word(left) &&
               past_run(right)[left].is_near_word(right);
    }

    /// The first other character on that side. It looks no further than any rule needs.
    Place past_run(Direction side) const { return {*grid_, point_ + step(side) * (run(side) + 1)}; }
    int run_length() const { return run(left) + 1 + run(right); }

private:
    bool is_word_at(Direction side) const { return (*this)[side].is_in_word(); }

    int run(Direction side) const {
        constexpr int farthest = 4;
        int length = 0;
        for (Place next = (*this)[side]; length < farthest && next.glyph() == glyph(); ++length)
            next = next[side];
        return length;
    }

    const diagram::Grid* grid_;
    Point point_;
};

Piece box_drawing(char32_t code, const Arms& weights) {
    Piece piece{.drawn = always, .weights = weights};
    for (std::size_t arm = 0; arm < weights.size(); ++arm) {
        if (weights[arm] != Weight::none) piece.own.add(all_directions[2 * arm]);
    }
    if (is_one_of(code, U"╭╮╯╰")) piece.kind = round_corner;
    if (is_one_of(code, U"╌╍╎╏")) piece.dashes = Dashes::dashed;
    if (is_one_of(code, U"┄┅┆┇┈┉┊┋")) piece.dashes = Dashes::dotted;
    return piece;
}

/// Hyphens or equals signs. Prose has -- and code has ===, so a line takes one more.
Piece horizontal(Place place, Weight weight, int shortest) {
    const Place before = place.past_run(left);
    const Place after = place.past_run(right);
    const bool is_arrow = (before.is(U"<") && before[left].is(U" ") && after.is(U" >")) ||
                          (after.is(U">") && after[right].is(U" ") && before.is(U" "));
    const bool is_wall = before.is(U"+") && after.is(U"+");
    const bool touches_word = before.is_in_word() || after.is_in_word();
    const bool is_line = place.run_length() + (is_arrow || is_wall ? 1 : 0) >= shortest;
    Piece piece{.own = across, .drawn = always, .weights = weights_along(right, weight)};
    if (!is_line) piece.drawn = touches_word ? if_joined : if_pointing;
    return piece;
}

/// Where a pipe's end leads. That is aside if the wall there stops short, as in a round box.
Direction pipe_end(Place place, Direction end) {
    if (!place[end].is(U" ")) return end;
    for (const int eighths : {1, -1}) {
        const Direction aside = turned(end, eighths);
        const Direction inward = turned(end, 2 * eighths);
        if (place[aside].is(end == up ? U".,-" : U"'`-") && place[aside][inward].is(U"-"))
            return aside;
    }
    return end;
}

Piece pipe(Place place) {
    Piece piece{.own = {pipe_end(place, up), pipe_end(place, down)},
                .weights = weights_along(up, Weight::single)};
    if (piece.own != upright) piece.kind = round_corner;
    // The pipes of a shell, and the "or" of code, may well stand above one another.
    const int height = (place[up].is(U"|^") ? 1 : 0) + 1 + (place[down].is(U"|vV") ? 1 : 0);
    if (!place.is_between_words()) {
        piece.drawn = height > 1 ? always : if_pointing;
    } else if (height == 3 && place.run_length() == 1) {
        piece.drawn = always;
    }
    return piece;
}

std::optional<Piece> colon(Place place) {
    // Colons stand above one another in any list, so after a word it must be inside a wall.
    const auto goes_on = [&](Direction way) { return place[way].is(U":+.'/\\"); };
    if (place[left].is_in_word() && !(goes_on(up) && goes_on(down))) return std::nullopt;
    Piece piece{.own = upright, .dashes = Dashes::dashed};
    if (!place.is_near_word() && place.run_length() == 1)
        piece.drawn = place[up].is(U":^") || place[down].is(U":vV") ? always : if_pointing;
    return piece;
}

/// In a column it is a heavy line, such as an activation on a lifeline. Before words it is a
/// comment.
std::optional<Piece> hash_sign(Place place) {
    if (place.touches_word() || place.is_near_word(right) || place.run_length() > 1)
        return std::nullopt;
    return Piece{.own = upright, .weights = weights_along(up, Weight::heavy)};
}

std::optional<Piece> underscores(Place place) {
    const bool touches_word =
        place.past_run(left).is_in_word() || place.past_run(right).is_in_word();
    const int length = place.run_length();
    if (touches_word && length < 4) return std::nullopt;
    return Piece{.kind = underscore, .drawn = length >= 3 ? always : if_near};
}

/// `upward` is the direction of its upper end.
std::optional<Piece> slash(Place place, Direction upward) {
    const Direction high_side = upward == up_right ? right : left;
    for (const auto& [side, way] : {std::pair{high_side, down}, {back(high_side), up}}) {
        const bool meets_wall = place[way].is(upward == up_right ? U"|:+<>\\" : U"|:+<>/");
        if (meets_wall && place[side].is(U"-=+^v"))
            return Piece{.kind = cut_corner, .own = {side, way}, .drawn = if_near};
    }
    // Paths and comments.
    if (place.touches_word() || place.run_length() == 2 || place[left].is(U"*") ||
        place[right].is(U"*"))
        return std::nullopt;
    Piece piece{.own = Directions::along(upward)};
    if (place.is_near_word()) return piece;
    const bool goes_on = place[upward].is(U"/\\^") || place[back(upward)].is(U"/\\vV") ||
                         place[down].is(upward == up_right ? U"\\" : U"/");
    const bool joins_two = !place[upward].is(U" ") && !place[back(upward)].is(U" ");
    piece.drawn = goes_on || joins_two ? always : if_near;
    return piece;
}

/// Whether a slash in that direction points at the place.
bool has_slash(Place place, Direction direction) {
    return place[direction].is(Directions::along(up_right).has(direction) ? U"/╱" : U"\\╲");
}

std::optional<Piece> arrowhead(Place place, Direction pointing) {
    if (upright.has(pointing) && place.glyph() < 0x80 && place.touches_word()) return std::nullopt;
    if (place.is(U"^") && place.is_between_words() && !place[down].is(U"|:")) return std::nullopt;
    const Direction one = turned(pointing, 3);
    const Direction other = turned(pointing, -3);
    if (!place[back(pointing)].is(U"|:│-=─")) {
        // Between two slashes it is the point of a diamond, and after one it turns to follow it.
        if (has_slash(place, one) && has_slash(place, other))
            return Piece{.own = {one, other}, .drawn = always};
        if (has_slash(place, one)) pointing = back(one);
        if (has_slash(place, other)) pointing = back(other);
    }
    const Directions sides = is_diagonal(pointing) ? Directions() : Directions::beside(pointing);
    return Piece{.kind = head,
                 .possible = sides | Directions{back(pointing)},
                 .drawn = if_pointing,
                 .pointing = pointing};
}

std::optional<Piece> plus(Place place) {
    const bool is_increment = place.run_length() == 2 && place.past_run(left).is_in_word() &&
                              !place.past_run(right).is(U"-=");
    const bool is_in_line = place[left].is(U"-=<>") || place[right].is(U"-=<>");
    const bool is_in_wall = place[up].is(U"|:+") && place[down].is(U"|:+");
    if (is_increment || (place.is_near_word() && !is_in_line && !is_in_wall)) return std::nullopt;
    return Piece{.kind = joint, .possible = Directions::all()};
}

/// A letter or a star that stands alone may be a dot on a line.
std::optional<Piece> ascii_symbol(Place place) {
    if (place.touches_word() || place.run_length() > 1) return std::nullopt;
    if (place.is(U"*") && (place[left].is(U"/") || place[right].is(U"/"))) return std::nullopt;
    if (!place.is(U"x")) return Piece{.kind = symbol, .possible = Directions::all()};
    // An x is more often a name, as at the end of an axis.
    if (place[left].is(U" ") || place[right].is(U" ")) return std::nullopt;
    return Piece{.kind = symbol, .possible = across};
}

std::optional<Piece> piece_of(Place place) {
    const auto corner = [](Directions possible) {
        return Piece{.kind = round_corner, .possible = possible};
    };
    switch (place.glyph()) {
        case '-':
        case U'−': return horizontal(place, Weight::single, 3);
        case '=': return horizontal(place, Weight::doubled, 4);
        case '|': return pipe(place);
        case ':': return colon(place);
        case '#': return hash_sign(place);
        case '_': return underscores(place);
        case '/': return slash(place, up_right);
        case '\\': return slash(place, up_left);
        case '+': return plus(place);
        case '.':
        case ',': return corner({left, right, down_left, down, down_right});
        case '\'':
        case '`': return corner({left, right, up_left, up, up_right});
        case '(': return corner({up_right, down_right});
        case ')': return corner({up_left, down_left});
        case 'v': return arrowhead(place, down);
        case 'o':
        case 'x':
        case '*': return ascii_symbol(place);
        case U'╱': return Piece{.own = Directions::along(up_right), .drawn = always};
        case U'╲': return Piece{.own = Directions::along(up_left), .drawn = always};
        case U'╳': return Piece{.own = {up_right, down_right, down_left, up_left}, .drawn = always};
        default: break;
    }
    if (place.is(U"●•○◯◆◇×")) return Piece{.kind = symbol, .possible = Directions::all()};
    return std::nullopt;
}

std::optional<Piece> piece_of(const diagram::Grid& grid, Point point) {
    const Glyph& glyph = grid.cell(point).glyph();
    if (!glyph.is_one_code_point() || glyph.is_wide()) return std::nullopt;
    if (const auto weights = arms_of(glyph)) return box_drawing(glyph.first(), *weights);
    if (const auto way = grid.head(point))
        return arrowhead({grid, point}, all_directions[2 * diagram::index_of(*way)]);
    return piece_of({grid, point});
}

/// The cells of a line such as - - - that starts here, with the blanks up to whatever it joins.
Rect spaced_dashes(const diagram::Grid& grid, Point start) {
    const auto is_lone_dash = [&](Point at) {
        const Place place(grid, at);
        return place.is(U"-") && place.run_length() == 1 && !place.touches_word();
    };
    if (!is_lone_dash(start)) return {};
    Point last = start;
    while (grid.is_blank(last + right) && is_lone_dash(last + right + right)) last.x += 2;

    Rect line = Rect::spanning(start, last);
    int marks = (line.width() + 1) / 2;
    for (const auto& [end, side] : {std::pair{start, left}, {last, right}}) {
        const Place next = Place(grid, end)[side];
        const int gap = !next.is(U" ") ? 0 : next[side].is(U" ") ? 2 : 1;
        if (!Place(grid, end + step(side) * (gap + 1)).is(gap == 2 ? U"+" : U"+<>")) continue;
        line = line | Rect::at(end + step(side) * gap);
        ++marks;
    }
    return last != start && marks >= 3 ? line : Rect();
}

}  // namespace

Result<Pieces> possible_pieces(const diagram::Grid& grid) {
    constexpr Piece dash{.own = across, .drawn = always, .dashes = Dashes::dashed, .glyph = '-'};
    Pieces pieces;
    diagram::for_each_mark(grid, grid.canvas().bounds(), [&](Point place) {
        if (pieces.size() > max_pieces || pieces.contains(place)) return;
        for_each_point(spaced_dashes(grid, place), [&](Point at) { pieces.emplace(at, dash); });
        if (auto piece = piece_of(grid, place)) {
            piece->glyph = grid.glyph(place);
            pieces.emplace(place, *piece);
        }
    });
    if (pieces.size() > max_pieces) {
        return fail("--vector traces at most {} cells of lines; choose a part with --region",
                    max_pieces);
    }
    return pieces;
}

}  // namespace hanji::tracing
