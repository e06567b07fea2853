#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace hanji {

/// A font in FIGlet's format, FIGfont version 2.
struct FigletFont {
    static constexpr std::size_t max_bytes = std::size_t{4} << 20;
    static constexpr int max_height = 256;
    static constexpr std::size_t max_letter_width = 256;

    /// The bits of the header's Full_Layout. The first six say which two characters may share a
    /// column, and if none is set any two may.
    enum Layout : std::uint8_t {
        equal = 1,
        underscore = 2,
        hierarchy = 4,
        opposite = 8,
        big_x = 16,
        hard_blanks = 32,
        fitting = 64,
        smushing = 128,
    };
    /// Those first six.
    static constexpr int smushing_rules = fitting - 1;

    /// Its rows, which have one length.
    using Letter = std::vector<std::u32string>;

    /// Reads a .flf file in Latin-1 or Unicode. An error names the line, if there is one to blame.
    static Result<FigletFont> parse(std::string_view bytes);

    bool has(Layout bit) const { return (layout & bit) != 0; }

    int height = 0;
    int layout = 0;
    bool is_right_to_left = false;
    /// It shows as a space, but keeps letters apart.
    char32_t hard_blank = '$';
    /// Without those that the font leaves empty.
    std::map<char32_t, Letter> letters;
};

}  // namespace hanji
