#include "common/canvas/diff.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace hanji {
namespace {

// Beyond these counts a stencil is smaller than the fills that would replace it.
constexpr std::size_t most_rects_per_tile = 16;
constexpr int most_loose_cells_per_tile = 48;

/// Joins fills of equal value where one ends at the other's start. `order` must sort such
/// neighbours next to each other.
template <class Fills, class Order>
void join_neighbours(Fills& fills, Order order) {
    std::ranges::sort(fills, {}, [&](const Fill& fill) { return order(fill.area); });
    Fills joined;
    for (Fill& fill : fills) {
        if (!joined.empty() && joined.back().cell == fill.cell) {
            Rect& last = joined.back().area;
            if ((last | fill.area).area() == last.area() + fill.area.area()) {
                last = last | fill.area;
                continue;
            }
        }
        joined.push_back(std::move(fill));
    }
    fills = std::move(joined);
}

}  // namespace

void Diff::clear() {
    blank.reset();
    size.reset();
    fills.clear();
    stencils.clear();
}

void Diff::put(Point place, const Cell& cell) {
    fills.push_back({Rect::at(place), cell});
    if (cell.is_left_half()) fills.push_back({Rect::at(place + Point{1, 0}), cell.right_half()});
}

const Cell* Diff::written_at(Point place) const {
    const Point tile = tile_of(place);
    const Point inside = place - tile_origin(tile);
    for (const Stencil& stencil : std::views::reverse(stencils)) {
        if (stencil.tile == tile && stencil.mask.contains(inside)) return &stencil.cells.at(inside);
    }
    for (const Fill& fill : std::views::reverse(fills)) {
        if (fill.area.contains(place)) return &fill.cell;
    }
    return nullptr;
}

Rect Diff::bounds() const {
    Rect box;
    for (const Fill& fill : fills) box = box | fill.area;
    for (const Stencil& stencil : stencils) box = box | stencil.bounds();
    return box;
}

void Diff::add_to(Region& region) const {
    for (const Fill& fill : fills) add_to_region(region, fill.area);
    for (const Stencil& stencil : stencils) region[stencil.tile] |= stencil.mask;
}

std::size_t Diff::weight() const {
    std::size_t bytes = fills.size() * sizeof(Fill);
    for (const Stencil& stencil : stencils) bytes += sizeof(Stencil) + stencil.cells.weight();
    return bytes;
}

std::size_t Diff::effort() const {
    std::size_t tiles = stencils.size();
    for (const Fill& fill : fills) tiles += tiles_of(fill.area).area();
    return tiles;
}

void DiffBuilder::add(Point tile, const TileMask& mask, const Tile& cells) {
    if (mask.empty()) return;
    if (!cells.is_uniform() && mask.count() <= most_loose_cells_per_tile) {
        mask.for_each([&](Point place) {
            diff_.fills.push_back({Rect::at(tile_origin(tile) + place), cells.at(place)});
        });
    } else if (const auto value = cells.only_value(mask); !value) {
        diff_.stencils.push_back({tile, mask, cells});
    } else if (!add_as_fills(tile, mask, *value)) {
        diff_.stencils.push_back({tile, mask, Tile(*value)});
    }
}

bool DiffBuilder::add_as_fills(Point tile, const TileMask& mask, const Cell& cell) {
    // Reject most masks cheaply: each row with a cell that the row above lacks must start a new
    // rectangle, so counting those rows gives a lower bound.
    std::size_t least_rects = 0;
    for (int y = 1; y < tile_side; ++y)
        least_rects += (mask.rows[y] & ~mask.rows[y - 1]) != 0 ? 1 : 0;
    if (least_rects > most_rects_per_tile) return false;

    const std::size_t before = diff_.fills.size();
    const bool few_enough = mask.for_each_rect([&](Rect area) {
        diff_.fills.push_back({area + tile_origin(tile), cell});
        return diff_.fills.size() - before <= most_rects_per_tile;
    });
    if (!few_enough) diff_.fills.resize(before);
    return few_enough;
}

Diff DiffBuilder::finish() && {
    if (diff_.stencils.size() < diff_.stencils.capacity() / 2) diff_.stencils.shrink_to_fit();
    if (diff_.fills.size() > 1) {
        join_neighbours(diff_.fills, [](Rect a) { return std::tuple(a.top, a.bottom, a.left); });
        join_neighbours(diff_.fills, [](Rect a) { return std::tuple(a.left, a.right, a.top); });
    }
    return std::move(diff_);
}

}  // namespace hanji
