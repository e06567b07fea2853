#pragma once

#include <random>

#include "common/drawing/command.hpp"
#include "tests/bench/bench.hpp"

namespace hanji::bench {

/// Single-cell edits at random places, each of which changes its cell.
class Edits {
public:
    struct Edit {
        Point place;
        char glyph = 0;
    };

    explicit Edits(Size size = default_canvas_size) : size_(size), cells_(size.area(), 0) {}

    Edit next();
    Command next_command();

private:
    Size size_;
    std::vector<std::uint8_t> cells_;
    std::minstd_rand random_{1};
};

/// Writes a room's file of `count` edits on 80×24, as a server would with `per_commit` in each
/// batch.
void record(const std::filesystem::path& path, std::size_t count, std::size_t per_commit);

}  // namespace hanji::bench
