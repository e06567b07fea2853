#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "common/canvas/cell.hpp"

namespace hanji {

/// Searches a short list of cells, and remembers where it found each, so that it seldom has to
/// search again. The list may change between calls.
class CellFinder {
public:
    /// In a list longer than this, a hash table is quicker, or adding the value a second time.
    static constexpr std::size_t longest_list = 128;

    CellFinder() = default;
    /// Until the list changes, find() gives the first place of a cell that is there twice.
    explicit CellFinder(std::span<const Cell> list) {
        for (std::size_t place = std::min(list.size(), longest_list); place-- > 0;)
            guesses_[slot_of(list[place])] = static_cast<std::uint8_t>(place);
    }

    /// Where the cell may be. The caller must check it: it may be wrong, or beyond the list.
    std::size_t guess(const Cell& cell) const { return guesses_[slot_of(cell)]; }

    /// A place among the first `longest_list` that has the cell, or else the size of the list.
    std::size_t find(std::span<const Cell> list, const Cell& cell) {
        std::uint8_t& guess = guesses_[slot_of(cell)];
        if (guess < list.size() && list[guess] == cell) return guess;
        const auto searched = list.first(std::min(list.size(), longest_list));
        guess = static_cast<std::uint8_t>(std::ranges::find(searched, cell) - searched.begin());
        return guess < searched.size() ? guess : list.size();
    }

private:
    static constexpr std::size_t slots = 64;

    static std::size_t slot_of(const Cell& cell) {
        const Style& style = cell.style();
        return (cell.glyph().first() + style.foreground.index() * 5 +
                style.background.index() * 11) %
               slots;
    }

    std::array<std::uint8_t, slots> guesses_{};
};

}  // namespace hanji
