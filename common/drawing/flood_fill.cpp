#include <deque>
#include <memory>

#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

using Row = TileMask::Row;
constexpr int last = tile_side - 1;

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

/// Finds the cells connected to a start that look like it, a row of a tile at a time.
class Flood {
public:
    Flood(const Canvas& canvas, Point start)
        : canvas_(canvas),
          target_(canvas.shown(start).left_half()),
          tiles_(canvas.tiles()),
          states_(tiles_.area()) {
        const Point tile = tile_of(start);
        const Point inside = start - tile_origin(tile);
        seed(*state_of(tile), inside.y, Row{1} << inside.x);
        for (queue_.push_back(tile); !queue_.empty(); queue_.pop_front()) spread(queue_.front());
    }

    Diff painted(const Cell& ink) const {
        DiffBuilder builder;
        for_each_point(tiles_, [&](Point tile) {
            if (const auto& state = states_[index_of(tile)]) {
                builder.add(tile, state->reached, Tile(ink));
            }
        });
        return std::move(builder).finish();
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
        explicit State(const TileMask& matching) : open(matching) {}

        /// Where the flood has come in from the neighbours since the tile's last turn.
        Edges entered;
        bool is_queued = false;
        TileMask open;  ///< Cells like the target that have not been reached.
        TileMask reached;
    };

    int index_of(Point tile) const { return tile.y * tiles_.width() + tile.x; }

    TileMask matching_cells(Point tile) const {
        const Tile& cells = canvas_.tile(tile);
        if (!cells.may_have_wide_glyphs()) return cells.equal_to(target_) & canvas_.cells_of(tile);
        // What half of a wide glyph shows depends on its neighbour.
        TileMask matching;
        canvas_.cells_of(tile).for_each([&](Point place) {
            if (canvas_.shown(tile_origin(tile) + place).left_half() == target_)
                matching.add(place);
        });
        return matching;
    }

    /// Null beyond the canvas.
    State* state_of(Point tile) {
        if (!tiles_.contains(tile)) return nullptr;
        auto& state = states_[index_of(tile)];
        if (!state) state = std::make_unique<State>(matching_cells(tile));
        return state.get();
    }

    void enter(Point tile, Row Edges::* side, Row cells) {
        State* state = cells != 0 ? state_of(tile) : nullptr;
        if (state == nullptr) return;
        state->entered.*side |= cells;
        if (!std::exchange(state->is_queued, true)) queue_.push_back(tile);
    }

    void seed(const State& state, int y, Row bits) {
        bits &= state.open.rows[y];
        if (bits == 0) return;
        seeds_.rows[y] |= bits;
        seeded_rows_ |= Row{1} << y;
    }

    /// Uses up the seeds, and returns what it has newly reached of the tile's edges.
    Edges spread_within(State& state) {
        Edges edges;
        while (seeded_rows_ != 0) {
            const int y = std::countr_zero(seeded_rows_);
            seeded_rows_ &= seeded_rows_ - 1;
            const Row run = spread_along_row(std::exchange(seeds_.rows[y], 0), state.open.rows[y]);
            state.open.rows[y] &= ~run;
            state.reached.rows[y] |= run;
            if (y > 0) seed(state, y - 1, run);
            if (y < last) seed(state, y + 1, run);
            if (y == 0) edges.top |= run;
            if (y == last) edges.bottom |= run;
            edges.left |= (run & 1) << y;
            edges.right |= (run >> last) << y;
        }
        return edges;
    }

    void spread(Point tile) {
        State& state = *states_[index_of(tile)];
        const Edges entered = std::exchange(state.entered, {});
        state.is_queued = false;
        if (entered.top != 0) seed(state, 0, entered.top);
        if (entered.bottom != 0) seed(state, last, entered.bottom);
        for (Row rows = entered.left | entered.right; rows != 0; rows &= rows - 1) {
            const int y = std::countr_zero(rows);
            seed(state, y, (entered.left >> y & 1) | (entered.right >> y) << last);
        }
        const Edges edges = spread_within(state);
        // It need not go back where it came in.
        enter(tile + Point{0, -1}, &Edges::bottom, edges.top & ~entered.top);
        enter(tile + Point{0, 1}, &Edges::top, edges.bottom & ~entered.bottom);
        enter(tile + Point{-1, 0}, &Edges::right, edges.left & ~entered.left);
        enter(tile + Point{1, 0}, &Edges::left, edges.right & ~entered.right);
    }

    const Canvas& canvas_;
    Cell target_;
    Rect tiles_;
    std::vector<std::unique_ptr<State>> states_;
    std::deque<Point> queue_;
    /// In the tile at hand.
    TileMask seeds_;
    Row seeded_rows_ = 0;
};

}  // namespace

Result<Diff> flood_fill(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    if (ink.glyph().is_wide()) return fail("a wide character cannot flood an area");
    HANJI_TRY(clip(canvas, Rect::at(command.point())));
    if (canvas.shown(command.point()) == ink) return Diff{};
    return Flood(canvas, command.point()).painted(ink);
}

}  // namespace hanji::tools
