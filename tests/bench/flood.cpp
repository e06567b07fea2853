#include <array>

#include "server/kinds/kinds.hpp"
#include "server/sequencer/journal.hpp"
#include "server/store/memory_store.hpp"
#include "tests/bench/bench.hpp"

#ifdef HANJI_HAS_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace hanji::bench {
namespace {

constexpr int side = 4096;

struct Maze {
    std::string_view name;
    bool (*is_wall)(int x, int y);
};

bool is_serpentine_wall(int along, int across) {
    return across % 2 == 1 && along != (across % 4 == 1 ? side - 1 : 0);
}

bool is_spiral_wall(int x, int y) {
    const int ring = std::min({x, y, side - 1 - x, side - 1 - y});
    // Each ring is cut below its top left corner, where the corridor turns inward.
    return (ring % 2 == 1) != (x == ring && y == ring + 1);
}

bool is_random_wall(int x, int y) {
    // The top row is open, so that the flood finds the large cluster.
    return y > 0 && checksum_of({}, std::uint64_t{side} * y + x) % 100 >= 60;
}

constexpr auto mazes = std::to_array<Maze>({
    {"blank", [](int, int) { return false; }},
    {"serpentine across", is_serpentine_wall},
    {"serpentine down", [](int x, int y) { return is_serpentine_wall(y, x); }},
    {"spiral", is_spiral_wall},
    {"60% random", is_random_wall},
});

Canvas canvas_of(const Maze& maze) {
    Canvas canvas({side, side});
    for_each_point(canvas.tiles(), [&](Point tile) {
        Stencil walls{tile, {}, Tile(Cell(Glyph('#')))};
        for_each_point(whole_tile, [&](Point place) {
            const Point cell = tile_origin(tile) + place;
            if (maze.is_wall(cell.x, cell.y)) walls.mask.add(place);
        });
        canvas.apply(walls);
    });
    return canvas;
}

/// From the command to the sealed batch: the search, the writes, the undo record and the encoded
/// diff.
double flood_with_hanji(const Maze& maze, std::int64_t& flooded) {
    server::MemoryStore store(1);
    auto journal = must(server::Journal::load(store, {}, {}, server::room_kinds()));
    journal.adopt({.seq = 1,
                   .author = "bench",
                   .effect = Effect::set_up,
                   .diff = difference(Canvas(), canvas_of(maze))});
    journal.prepare_commit();
    server::Author author{.name = "bench"};
    const double ms = ms_of([&] {
        must(journal.run(make_command(Verb::fill, {Point{}}, "x"), author, {}));
        journal.prepare_commit();
    });
    const Canvas& canvas = journal.canvas();
    flooded = 0;
    for_each_point(canvas.tiles(), [&](Point tile) {
        flooded += canvas.tile(tile).equal_to(Cell(Glyph('x'))).count();
    });
    return ms;
}

#ifdef HANJI_HAS_OPENCV
double flood_with_opencv(const Maze& maze, std::int64_t& flooded) {
    cv::Mat_<int> image(side, side);
    for_each_point(Rect::of({side, side}), [&](Point cell) {
        image(cell.y, cell.x) = maze.is_wall(cell.x, cell.y) ? '#' : ' ';
    });
    return ms_of([&] { flooded = cv::floodFill(image, {0, 0}, cv::Scalar('x')); });
}
#else
double flood_with_opencv(const Maze& /*maze*/, std::int64_t& /*flooded*/) {
    throw std::runtime_error("this was built without OpenCV; ./dev bench installs it");
}
#endif

}  // namespace

void measure_flood(const Bench& bench) {
    for (const Maze& maze : mazes) {
        std::int64_t ours = 0;
        std::int64_t theirs = 0;
        const auto ms =
            interleaved(bench.rounds(), {[&] { return flood_with_hanji(maze, ours); },
                                         [&] { return flood_with_opencv(maze, theirs); }});
        if (ours != theirs || ours < side * side / 10)
            throw std::runtime_error(
                fmt::format("{}: {} cells flooded, and {} by OpenCV", maze.name, ours, theirs));
        bench.report({fmt::format("Flood fill of 4096x4096, {}", maze.name),
                      ms[0],
                      "ms",
                      "OpenCV",
                      ms[1],
                      {},
                      0.25});
    }
}

}  // namespace hanji::bench
