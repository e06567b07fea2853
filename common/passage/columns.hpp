#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/canvas/glyph.hpp"

// One line of a text file, as columns. Lines that look alike may differ in tabs, in trailing
// blanks and in invisible characters.
namespace hanji {

/// A grapheme, or a byte that is not UTF-8.
struct Piece {
    std::string_view bytes;
    int column = 0;
    /// 0 if it is invisible.
    int width = 0;
    /// A space for a tab, and U+FFFD for what no cell can hold.
    Glyph glyph;

    int end() const { return column + width; }
    bool is_tab() const { return bytes == "\t"; }
    /// Whether writing what it shows would not give it back.
    bool is_hidden() const { return !is_tab() && (width == 0 || glyph.text() != bytes); }
};

std::vector<Piece> pieces_of(std::string_view line);

/// What the line shows from column `left` on, with spaces for tabs and without trailing blanks.
std::string look_of(std::string_view line, int left = 0);
int columns_of(std::string_view line);
/// The start of the line that lies within so many columns.
std::string_view first_columns(std::string_view line, int count);

bool is_blank(std::string_view line);
/// Its leading spaces and tabs.
std::string_view indentation_of(std::string_view line);
std::string_view without_trailing_blanks(std::string_view line);

/// A line that looks like `wanted`, and has the bytes of `model` wherever that looks the same.
std::string spelled_like(std::string_view wanted, std::string_view model);

}  // namespace hanji
