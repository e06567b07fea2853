#include <deque>
#include <functional>
#include <memory>

#include "common/drawing/half_blocks.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"
#include "common/text/unicode.hpp"

namespace hanji::tools {
namespace {

using Row = TileMask::Row;
constexpr int last_in_tile = tile_side - 1;

/// The runs of set bits in `open` that hold a bit of `seeds`, which must lie within `open`.
Row spread_along_row(Row seeds, Row open) {
    if (((seeds << 1 | seeds >> 1) & open & ~seeds) == 0) return seeds;
    if (open == ~Row{0}) return open;
    // Spread towards the high bits: adding a seed carries through the rest of its run of ones.
    Row reached = (((open + seeds) ^ open) & open) | seeds;
    // Addition cannot spread towards the low bits, so shift by 1, 2, 4 and so on up to 32.
    for (int reach = 1; reach < tile_side; reach *= 2) {
        reached |= open & (reached >> reach);
        open &= open >> reach;
    }
    return reached;
}

/// Finds the places of a grid that are connected to a start, a row of a tile at a time.
class Flood {
public:
    /// `open` gives the places of a tile that it may reach.
    Flood(Rect tiles, Point start, std::function<TileMask(Point tile)> open)
        : open_(std::move(open)), tiles_(tiles), states_(tiles_.area()) {
        const Point tile = tile_of(start);
        const Point inside = start - tile_origin(tile);
        seed(*state_of(tile), inside.y, Row{1} << inside.x);
        for (queue_.push_back(tile); !queue_.empty(); queue_.pop_front()) spread(queue_.front());
    }

    bool has_entered(Point tile) const { return states_[index_of(tile)] != nullptr; }
    std::size_t tiles_entered() const {
        return states_.size() - std::ranges::count(states_, nullptr, &std::unique_ptr<State>::get);
    }
    /// It must have entered the tile.
    TileMask reached(Point tile) const {
        const State& state = *states_[index_of(tile)];
        return state.matching - state.open;
    }

private:
    /// Some cells of a tile's outermost rows and columns.
    struct Edges {
        Row top = 0;
        Row bottom = 0;
        Row left = 0;
        Row right = 0;
    };

    struct State {
        explicit State(const TileMask& cells) : open(cells), matching(cells) {}

        /// Where the flood has come in from the neighbours since the tile's last turn.
        Edges entered;
        bool is_queued = false;
        TileMask open;  ///< Those of `matching` that have not been reached.
        TileMask matching;
    };

    int index_of(Point tile) const { return tile.y * tiles_.width() + tile.x; }

    /// Null beyond the canvas.
    State* state_of(Point tile) {
        if (!tiles_.contains(tile)) return nullptr;
        auto& state = states_[index_of(tile)];
        if (!state) state = std::make_unique<State>(open_(tile));
        return state.get();
    }

    void enter(Point tile, Row Edges::* side, Row cells) {
        State* state = cells != 0 ? state_of(tile) : nullptr;
        if (state == nullptr) return;
        state->entered.*side |= cells;
        if (!std::exchange(state->is_queued, true)) queue_.push_back(tile);
    }

    /// Enters the next tile to the left or right, by `step`. A corridor that is one cell high is
    /// followed through whole tiles without their taking turns.
    void go_sideways(Point tile, int step, Row rows) {
        tile.x += step;
        if (const int y = std::countr_zero(rows);
            std::has_single_bit(rows) && y > 0 && y < last_in_tile) {
            for (State* state = nullptr; (state = state_of(tile)) != nullptr; tile.x += step) {
                auto& open = state->open.rows;
                if (open[y] != ~Row{0} || (open[y - 1] | open[y + 1]) != 0) break;
                open[y] = 0;
            }
        }
        enter(tile, step < 0 ? &Edges::right : &Edges::left, rows);
    }

    void seed(const State& state, int y, Row bits) {
        bits &= state.open.rows[y];
        if (bits == 0) return;
        seeds_.rows[y] |= bits;
        seeded_rows_ |= Row{1} << y;
    }

    /// Goes up or down from a row, by `step`, as far as it can. It leaves seeds for the other way.
    void sweep(State& state, int y, Row seeds, int step, Edges& edges) {
        constexpr Row sides = Row{1} | Row{1} << last_in_tile;
        const auto has_row = [](int row) { return row >= 0 && row <= last_in_tile; };
        for (; has_row(y) && (seeds &= state.open.rows[y]) != 0; y += step) {
            const Row run = spread_along_row(seeds, state.open.rows[y]);
            state.open.rows[y] &= ~run;
            if (run != seeds && has_row(y - step)) seed(state, y - step, run);
            if ((run & sides) != 0) {
                edges.left |= (run & 1) << y;
                edges.right |= (run >> last_in_tile) << y;
            }
            seeds = run;
        }
    }

    /// Uses up the seeds, and returns what it has newly reached of the tile's edges.
    Edges spread_within(State& state) {
        const auto& open = state.open.rows;
        Edges edges{.top = open.front(), .bottom = open.back()};
        while (seeded_rows_ != 0) {
            const int y = std::countr_zero(seeded_rows_);
            seeded_rows_ &= seeded_rows_ - 1;
            const Row before = open[y];
            sweep(state, y, std::exchange(seeds_.rows[y], 0), 1, edges);
            sweep(state, y - 1, before & ~open[y], -1, edges);
        }
        edges.top &= ~open.front();
        edges.bottom &= ~open.back();
        return edges;
    }

    void spread(Point tile) {
        State& state = *states_[index_of(tile)];
        const Edges entered = std::exchange(state.entered, {});
        state.is_queued = false;
        if (entered.top != 0) seed(state, 0, entered.top);
        if (entered.bottom != 0) seed(state, last_in_tile, entered.bottom);
        for (Row rows = entered.left | entered.right; rows != 0; rows &= rows - 1) {
            const int y = std::countr_zero(rows);
            seed(state, y, (entered.left >> y & 1) | (entered.right >> y) << last_in_tile);
        }
        const Edges edges = spread_within(state);
        // It need not go back where it came in.
        enter(tile + Point{0, -1}, &Edges::bottom, edges.top & ~entered.top);
        enter(tile + Point{0, 1}, &Edges::top, edges.bottom & ~entered.bottom);
        go_sideways(tile, -1, edges.left & ~entered.left);
        go_sideways(tile, 1, edges.right & ~entered.right);
    }

    std::function<TileMask(Point tile)> open_;
    Rect tiles_;
    std::vector<std::unique_ptr<State>> states_;
    std::deque<Point> queue_;
    /// In the tile at hand.
    TileMask seeds_;
    Row seeded_rows_ = 0;
};

/// The same for both halves of a wide glyph. An empty cell stays empty.
Cell whole_glyph(const Cell& cell) {
    return cell.is_right_half() ? cell.left_half() : cell;
}

TileMask cells_like(const Cell& target, const Canvas& canvas, Point tile) {
    const Tile& cells = canvas.tile(tile);
    if (!cells.may_have_wide_glyphs()) return cells.equal_to(target) & canvas.cells_of(tile);
    // What half of a wide glyph shows depends on its neighbour.
    TileMask matching;
    canvas.cells_of(tile).for_each([&](Point place) {
        if (whole_glyph(canvas.shown(tile_origin(tile) + place)) == target) matching.add(place);
    });
    return matching;
}

Diff flood_cells(const Canvas& canvas, Point start, const Cell& ink) {
    const Cell target = whole_glyph(canvas.shown(start));
    const Flood flood(canvas.tiles(), start,
                      [&](Point tile) { return cells_like(target, canvas, tile); });
    DiffBuilder builder;
    builder.expect_tiles(flood.tiles_entered());
    const Tile inked(ink);
    for_each_point(canvas.tiles(), [&](Point tile) {
        if (flood.has_entered(tile)) builder.add(tile, flood.reached(tile), inked);
    });
    return std::move(builder).finish();
}

// The pixels of a tile of cells make two tiles, one above the other.
constexpr int half_side = tile_side / 2;

TileMask pixels_like(Pixel target, const Canvas& canvas, Point pixel_tile) {
    const Point tile{pixel_tile.x, pixel_tile.y / 2};
    TileMask pixels;
    for (const int half : {0, 1}) {
        const auto is_like = [&](const Cell& cell) {
            return is_pixels(cell) && pixels_of(cell)[half] == target;
        };
        TileMask cells = canvas.tile(tile).matching(is_like) & canvas.cells_of(tile);
        if (canvas.tile(tile).may_have_wide_glyphs()) {
            canvas.cells_of(tile).for_each([&](Point place) {
                if (is_like(canvas.shown(tile_origin(tile) + place))) cells.add(place);
            });
        }
        for (int y = 0; y < half_side; ++y)
            pixels.rows[2 * y + half] = cells.rows[pixel_tile.y % 2 * half_side + y];
    }
    return pixels;
}

/// The cells of a tile whose upper (0) or lower (1) pixel a flood of pixels has reached.
TileMask cells_reached(const Flood& flood, Point tile, int half) {
    TileMask cells;
    for (const int part : {0, 1}) {
        if (!flood.has_entered({tile.x, 2 * tile.y + part})) continue;
        const TileMask pixels = flood.reached({tile.x, 2 * tile.y + part});
        for (int y = 0; y < half_side; ++y)
            cells.rows[part * half_side + y] = pixels.rows[2 * y + half];
    }
    return cells;
}

/// `start` counts half rows. A cell whose two pixels are both reached becomes `whole`.
Diff flood_pixels(const Canvas& canvas, Point start, Pixel ink, const Cell& whole) {
    const Pixel target = pixels_of(canvas.shown({start.x, start.y / 2}))[start.y % 2];
    const Rect tiles = canvas.tiles();
    const Flood flood({0, 0, tiles.right, 2 * tiles.bottom}, start,
                      [&](Point tile) { return pixels_like(target, canvas, tile); });
    DiffBuilder builder;
    for_each_point(tiles, [&](Point tile) {
        const std::array reached = {cells_reached(flood, tile, 0), cells_reached(flood, tile, 1)};
        TileMask written = reached[0] & reached[1];
        Tile cells(whole);
        for (const int half : {0, 1}) {
            const TileMask alone = reached[half] - reached[1 - half];
            if (alone.empty() || ink == target) continue;
            cells.copy(alone, canvas.tile(tile).transformed([&](const Cell& cell) {
                return with_pixel(cell, half, ink, canvas.blank());
            }));
            written |= alone;
        }
        builder.add(tile, written, cells);
    });
    return std::move(builder).finish();
}

}  // namespace

Result<Diff> flood_fill(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    if (ink.glyph().is_wide()) return fail("a wide character cannot flood an area");
    const Point start = command.point();
    HANJI_TRY(clip(canvas, Rect::at(start)));
    const Cell first = canvas.shown(start);
    if (first == ink) return Diff{};
    // Solid colour, poured on solid colour, also takes the halves of half blocks that it meets.
    const bool is_solid = is_pixels(first) && (first.glyph().is(' ') || first.glyph().is(U'█'));
    if (is_solid && ink.glyph().is(U'█') && is_pixels(ink) &&
        command.brush.paints == Brush::Paints::all)
        return flood_pixels(canvas, {start.x, 2 * start.y}, pixels_of(ink)[0], ink);
    return flood_cells(canvas, start, ink);
}

Result<Diff> pour(const Canvas& canvas, const Command& command) {
    const Point place{command.point().x, command.point().y >> 1};
    HANJI_TRY(clip(canvas, Rect::at(place)));
    const Cell first = canvas.shown(place);
    // A mirror image may start on a letter, which must not refuse the whole command.
    if (!is_pixels(first) && command.brush.mirror != Brush::Mirror::off) return Diff{};
    if (!is_pixels(first)) {
        return fail("{},{} holds {}, which is no space or block; use fill", place.x + 1,
                    place.y + 1, quoted_excerpt(first.glyph().text()));
    }
    const Pixel ink = Pixel::of_pen(command.pen, /*erases=*/command.choice<bool>(2));
    if (pixels_of(first)[command.point().y % 2] == ink) return Diff{};
    const Cell whole = ink == Pixel{} ? canvas.blank() : cell_of_pixels(ink, ink);
    return flood_pixels(canvas, command.point(), ink, whole);
}

}  // namespace hanji::tools
