#pragma once

#include <string_view>

#include <boost/container/static_vector.hpp>

namespace hanji {

inline constexpr char escape_byte = '\x1B';

/// An escape sequence of ECMA-48.
struct Escape {
    /// A title, a link or an image.
    static constexpr char string = 1;
    /// The switch to DEC's line-drawing characters.
    static constexpr char line_drawing = 2;
    /// ESC D, ESC M, ESC E and ESC c.
    static constexpr char index = 3;
    static constexpr char reverse_index = 4;
    static constexpr char next_line = 5;
    static constexpr char reset = 6;

    /// The last byte of a control sequence, `ESC [ ...`, or one of those. It is 0 for a private
    /// sequence, for one that is cut short, and for any other kind.
    char command = 0;
    /// Those left out are 0.
    boost::container::static_vector<int, 64> numbers;
    bool is_cut_short = false;

    int number(std::size_t at) const { return at < numbers.size() ? numbers[at] : 0; }
    /// A count or a coordinate, for which 0 means 1.
    int count(std::size_t at = 0) const { return number(at) == 0 ? 1 : number(at); }
};

/// Removes a sequence from `text`, which starts with ESC. Saving and restoring the cursor in DEC's
/// way come out as `s` and `u`, and colours written with colons as if they had semicolons.
Escape take_escape(std::string_view& text);

}  // namespace hanji
