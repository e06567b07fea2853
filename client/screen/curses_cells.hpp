#pragma once

#include <map>
#include <unordered_map>

#include "common/canvas/cell.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji {

/// Puts cells on the curses screen, as nearly as the terminal can show them.
class CursesCells {
public:
    /// Call it once curses has started.
    explicit CursesCells(bool use_colour);

    /// Returns true if it has freed the colour pairs, after which every cell must be put again.
    bool free_pairs_if_low();
    /// Not for the right half of a wide glyph.
    void put(Point place, const Cell& cell);

private:
    struct Look {
        int pair = 0;
        unsigned attributes = 0;
    };

    Look look_of(const Style& style);
    int number_of(Colour colour);
    int pair_of(int foreground, int background);

    /// 0 if there are to be none.
    int colour_count_ = 0;
    std::unordered_map<std::uint32_t, int> numbers_;
    std::map<std::pair<int, int>, int> pairs_;
};

}  // namespace hanji
