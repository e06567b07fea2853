#pragma once

#include <string>

#include "common/canvas/tile.hpp"

namespace hanji {

/// Works out the hash that docs/storage.md describes, tile by tile.
class CanvasHash {
public:
    CanvasHash(Size size, const Cell& blank);

    void add(const Tile& tile, const TileMask& mask);
    std::uint64_t value() const { return value_; }

private:
    void write_runs(const Tile& tile, const TileMask& mask);

    std::uint64_t value_ = 0;
    /// The last tile, whose runs are the first `length_` bytes of `runs_`. They are used again if
    /// the next tile is a copy of it.
    Tile tile_;
    TileMask mask_;
    std::string runs_;
    std::size_t length_ = 0;
};

}  // namespace hanji
