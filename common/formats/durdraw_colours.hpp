#pragma once

#include <array>

#include "common/formats/dos.hpp"

namespace hanji {

/// The ways in which Durdraw has numbered its colours. A cell has a pair: its ink and its paper.
struct DurdrawColours {
    using Pair = std::array<int, 2>;

    bool has_256 = false;
    /// Before version 7, the first 16 had another order.
    bool is_old = false;
    /// An old file with any ink beyond those had a third order, whatever it called its colours.
    bool has_high_inks = false;

    /// Each number is from -1, which is the default colour, to 255.
    Style style_of(Pair pair) const;
    /// Not for an old file.
    Pair pair_of(const Style& style, Point place, Losses& losses) const;

    friend bool operator==(DurdrawColours, DurdrawColours) = default;
};

/// Whether every colour is one of the PC's 16.
bool fits_16_colours(const Canvas& canvas);

}  // namespace hanji
