#include "server/history/resolver.hpp"

#include <algorithm>

#include "common/drawing/mirror.hpp"

namespace hanji::server {
namespace {

/// Takes the cells of `area` out of the mask of `tile`, and returns them.
TileMask split_off(TileMask& mask, Point tile, Rect area) {
    const TileMask covered = mask & TileMask::of(within_tile(area, tile));
    mask -= covered;
    return covered;
}

}  // namespace

Rect Resolver::Route::image(Rect area) const {
    const Point corner{flips_across ? -area.last().x : area.left,
                       flips_down ? -area.last().y : area.top};
    return Rect::at(corner + offset, area.size());
}

Resolver::Route Resolver::Route::before(const Carry& carry) const {
    Route route{{},
                flips_across != (carry.mirror == Axis::across),
                flips_down != (carry.mirror == Axis::down)};
    route.offset = image(carry.landing()).origin() - route.image(carry.from).origin();
    return route;
}

Tile Resolver::Route::mirror(Tile cells) const {
    if (flips_across) cells = mirrored(cells, Axis::across);
    return flips_down ? mirrored(cells, Axis::down) : cells;
}

Tile Resolver::run(const TileMask& mask, Patch below) && {
    look_down({tile_, mask, below, {}});
    while (!searches_.empty()) {
        const Search search = searches_.back();
        searches_.pop_back();
        look_down(search);
    }
    return std::move(result_);
}

void Resolver::look_down(Search search) {
    writes_.patches_.visit_down(search.tile, search.mask, search.below, [&](const Patch& patch) {
        look_at(patch, search);
        return !search.mask.empty();
    });
    const Canvas& base = writes_.base().cells;
    const TileMask in_base = search.mask & base.cells_of(search.tile);
    if (!in_base.empty()) put(search, in_base, base.tile(search.tile));
    put(search, search.mask - in_base, Tile(base.blank()));
}

void Resolver::look_at(const Patch& patch, Search& search) {
    const Writes::Record& written = writes_.record(patch.seq());
    if (patch.piece() < written.stage_pieces) return look_at_stage(patch, search);
    const std::size_t piece = patch.piece() - written.stage_pieces;
    const auto fills = written.fills();
    if (piece < fills.size()) return take(fills[piece], search);
    take(written.stencils()[piece - fills.size()], search);
}

void Resolver::look_at_stage(const Patch& patch, Search& search) {
    const LoggedStage& logged = *std::ranges::partition_point(
        writes_.logged_, [&](const LoggedStage& it) { return !(patch < it.top()); });
    const Stage& stage = logged.stage;
    std::size_t piece = patch.piece() - logged.first_piece;
    if (piece < stage.carries.size())
        return go_through(stage.carries[piece], logged.bottom(), search);
    piece -= stage.carries.size();
    if (piece < stage.restored.size()) {
        const LoggedStage* reversed = writes_.find(stage.reverses);
        if (reversed == nullptr)
            return take_from_remnant(stage.restored[piece], stage.reverses, search);
        return go_through(stage.restored[piece], reversed->bottom(), search);
    }
    piece -= stage.restored.size();
    if (piece < stage.writes.fills.size()) return take(stage.writes.fills[piece], search);
    take(stage.writes.stencils[piece - stage.writes.fills.size()], search);
}

void Resolver::take(const Fill& fill, Search& search) {
    if (fill.area.area() == 1 && search.route == Route{}) {
        // Most writes are single cells, which need no mask.
        const Rect cell = within_tile(fill.area, search.tile);
        search.mask.remove(cell);
        return result_.fill(cell, fill.cell);
    }
    put(search, split_off(search.mask, search.tile, fill.area), Tile(fill.cell));
}

void Resolver::take(const Stencil& stencil, Search& search) {
    put(search, search.mask & stencil.mask, stencil.cells);
    search.mask -= stencil.mask;
}

void Resolver::go_through(const Carry& carry, Patch below, Search& search) {
    Region sources;
    split_off(search.mask, search.tile, carry.landing()).for_each_rect([&](Rect part) {
        add_to_region(sources, carry.inverse().image(part + tile_origin(search.tile)));
        return true;
    });
    for (const auto& [tile, mask] : sources)
        searches_.push_back({tile, mask, below, search.route.before(carry)});
}

void Resolver::take_from_remnant(const Carry& carry, StageId folded, Search& search) {
    const Base& base = writes_.base();
    const Rect here = whole_tile + tile_origin(search.tile);
    Canvas cells(whole_tile.size(), base.cells.blank());
    if (const auto found = base.remnants.find(folded); found != base.remnants.end()) {
        apply_carry({carry.from - found->second.origin, carry.to - here.origin()},
                    found->second.cells, cells);
    }
    put(search, split_off(search.mask, search.tile, carry.landing()), cells.tile({}));
}

void Resolver::put(const Search& search, const TileMask& mask, const Tile& cells) {
    if (mask.empty()) return;
    const Route& route = search.route;
    if (route == Route{}) {
        return cells.is_uniform() ? result_.fill(mask, cells.at({})) : result_.copy(mask, cells);
    }
    const Tile turned = route.mirror(cells);
    const Point origin = tile_origin(search.tile);
    const Point turned_origin = route.image(whole_tile + origin).origin();
    mask.for_each_rect([&](Rect part) {
        const Rect target = route.image(part + origin);
        result_.copy(turned, target - turned_origin, target.origin() - tile_origin(tile_));
        return true;
    });
}

}  // namespace hanji::server
