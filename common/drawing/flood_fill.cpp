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
    // Adding a seed carries through the rest of its run.
    Row reached = (((open + seeds) ^ open) & open) | seeds;
    // There is no carry the other way, so double the reach six times.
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
        seed(tile, Row{1} << inside.y, Row{1} << inside.x);
        for (; !queue_.empty(); queue_.pop_front()) spread(queue_.front());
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
    struct State {
        explicit State(const TileMask& matching) : open(matching) {}
        TileMask open;  ///< Cells like the target that have not been reached.
        TileMask seeds;
        TileMask reached;
        Row seeded_rows = 0;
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

    /// Seeds the cells that lie in one of `rows` and one of `columns`.
    void seed(Point tile, Row rows, Row columns) {
        if (rows == 0 || columns == 0 || !tiles_.contains(tile)) return;
        auto& state = states_[index_of(tile)];
        if (!state) state = std::make_unique<State>(matching_cells(tile));
        const bool queued = state->seeded_rows != 0;
        for (; rows != 0; rows &= rows - 1) seed(*state, std::countr_zero(rows), columns);
        if (!queued && state->seeded_rows != 0) queue_.push_back(tile);
    }

    static void seed(State& state, int y, Row bits) {
        bits &= state.open.rows[y];
        if (bits == 0) return;
        state.seeds.rows[y] |= bits;
        state.seeded_rows |= Row{1} << y;
    }

    /// What a flood has newly reached of a tile's outermost rows and columns.
    struct Edges {
        Row top = 0;
        Row bottom = 0;
        Row left = 0;
        Row right = 0;
    };

    static Edges spread_within(State& state) {
        Edges edges;
        while (state.seeded_rows != 0) {
            const int y = std::countr_zero(state.seeded_rows);
            state.seeded_rows &= state.seeded_rows - 1;
            const Row run =
                spread_along_row(std::exchange(state.seeds.rows[y], 0), state.open.rows[y]);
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
        const Edges edges = spread_within(*states_[index_of(tile)]);
        seed(tile + Point{0, -1}, Row{1} << last, edges.top);
        seed(tile + Point{0, 1}, 1, edges.bottom);
        seed(tile + Point{-1, 0}, edges.left, Row{1} << last);
        seed(tile + Point{1, 0}, edges.right, 1);
    }

    const Canvas& canvas_;
    Cell target_;
    Rect tiles_;
    std::vector<std::unique_ptr<State>> states_;
    std::deque<Point> queue_;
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
