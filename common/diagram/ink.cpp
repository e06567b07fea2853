#include "common/diagram/ink.hpp"

#include <algorithm>

namespace hanji::diagram {
namespace {

constexpr std::u32string_view dashes = U"┄┅┆┇┈┉┊┋╌╍╎╏=:";
constexpr std::u32string_view round_corners = U"╭╮╯╰";

/// The nearest cell along `way` that is a plain piece of the same line.
std::optional<Point> plain_piece_near(const Grid& grid, Point place, Way way) {
    constexpr int farthest = 4;
    for (int away = 1; away <= farthest; ++away) {
        for (const Point at : {place + step(way) * away, place - step(way) * away}) {
            if (grid.own_arms(at) == Ways::along(way)) return at;
        }
    }
    return std::nullopt;
}

}  // namespace

Cell Ink::cell(Ways arms) const {
    if (arms.count() == 1) arms = Ways::along(arms.first());
    const std::size_t upright = arms.has(Way::up) ? 1 : 0;
    if (style == LineStyle::ascii) {
        if (has_soft_corners && arms.count() == 2 && !arms.is_straight())
            return Cell(Glyph(U".'"[upright]), pen);
        return Cell(Glyph(arms.is_straight() ? (is_dashed ? U"=:" : U"-|")[upright] : '+'), pen);
    }
    if (is_dashed && arms.is_straight())
        return Cell(Glyph((style == LineStyle::heavy ? U"╍╏" : U"╌╎")[upright]), pen);
    Arms weights{};
    for (const Way way : all_ways) {
        if (arms.has(way)) weights[index_of(way)] = weight_of(style);
    }
    const char32_t glyph = glyph_with(weights);
    return Cell(Glyph(style == LineStyle::round ? rounded(glyph) : glyph), pen);
}

char32_t Ink::head_glyph(Way way) const {
    return head_like(style == LineStyle::ascii ? U'^' : U'►', way);
}

LineStyle connector_style(LineStyle walls) {
    return walls == LineStyle::ascii || walls == LineStyle::round ? walls : LineStyle::single;
}

Ink ink_at(const Grid& grid, Point place) {
    const Cell& cell = grid.cell(place);
    const char32_t glyph = cell.glyph().first();
    Ink ink{.is_dashed = dashes.find(glyph) != std::u32string_view::npos, .pen = cell.style()};
    const Arms arms = arms_of(cell.glyph()).value_or(Arms{});
    const auto has = [&](Weight weight) { return std::ranges::count(arms, weight) > 0; };
    if (glyph < 0x80) {
        ink.style = LineStyle::ascii;
        ink.has_soft_corners = grid.possible_arms(place).count() == 3;
    } else if (round_corners.find(glyph) != std::u32string_view::npos) {
        ink.style = LineStyle::round;
    } else if (!has(Weight::single) && (has(Weight::heavy) || has(Weight::doubled))) {
        ink.style = has(Weight::heavy) ? LineStyle::heavy : LineStyle::doubled;
    }
    return ink;
}

Ink ink_of_box(const Grid& grid, Rect box) {
    const Point wall =
        plain_piece_near(grid, {box.left + 1, box.bottom - 1}, Way::right).value_or(box.origin());
    Ink ink = ink_at(grid, wall);
    if (ink_at(grid, box.origin()).style == LineStyle::round) ink.style = LineStyle::round;
    return ink;
}

Cell with_arms(const Grid& grid, Point place, Ways wanted, const Ink& ink) {
    if (wanted.is_straight()) {
        if (grid.own_arms(place) == wanted) return grid.cell(place);
        if (const auto piece = plain_piece_near(grid, place, wanted.first()))
            return grid.cell(*piece);
    }
    const Ink present = ink_at(grid, place);
    const auto old = arms_of(grid.cell(place).glyph());
    if (!old || wanted.count() < 2) return present.cell(wanted);
    Arms weights{};
    for (const Way way : all_ways) {
        const Weight had = (*old)[index_of(way)];
        if (wanted.has(way))
            weights[index_of(way)] = had != Weight::none ? had : weight_of(ink.style);
    }
    const char32_t glyph = glyph_with(weights, *old);
    const bool is_round = present.style == LineStyle::round || ink.style == LineStyle::round;
    return Cell(Glyph(is_round ? rounded(glyph) : glyph), present.pen);
}

std::optional<Cell> stretched(const Grid& grid, Point before, Point after, Way way) {
    // A line may also end at a wall that shows no junction, or lie on both sides of a crossing.
    const auto reaches = [&](Point from, Way towards) {
        return grid.is_line(from) &&
               (grid.arms(from).has(towards) || grid.head(from) == back(towards));
    };
    const auto receives = [&](Point at) { return grid.is_line(at); };
    const bool from_before = reaches(before, way);
    const bool from_after = reaches(after, back(way));
    if (!(from_before && receives(after)) && !(from_after && receives(before))) return std::nullopt;

    for (const Point side : {before, after}) {
        if (grid.own_arms(side) == Ways::along(way)) return grid.cell(side);
    }
    const bool asks_before = from_before && !grid.head(before);
    const Point source = asks_before || grid.head(after) ? before : after;
    Ink ink = ink_at(grid, source);
    ink.is_dashed = false;
    if (const auto arms = arms_of(grid.cell(source).glyph())) {
        const Weight weight = (*arms)[index_of(source == before ? way : back(way))];
        if (weight == Weight::heavy) ink.style = LineStyle::heavy;
        if (weight == Weight::doubled) ink.style = LineStyle::doubled;
    }
    return ink.cell(way);
}

}  // namespace hanji::diagram
