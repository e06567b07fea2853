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

/// For Redis and the relay: two bytes for each coordinate, and one for the glyph.
inline constexpr std::size_t bytes_per_edit = 5;
void append_edit(std::string& bytes, const Edits::Edit& edit);
std::string ready_made_batch(std::size_t edits);

/// Lines of `put`.
std::string script_of_edits(std::size_t count);
/// Lines that fill a new canvas of that many cells a side with random letters.
std::string script_of_letters(int side);

/// Writes a room's file of `count` edits on 80×24, as a server would with `per_commit` in each
/// batch.
void record(const std::filesystem::path& path, std::size_t count, std::size_t per_commit);

}  // namespace hanji::bench
