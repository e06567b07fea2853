#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/canvas/cell.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji::editor {

/// Words in the status bar.
struct Status {
    enum class Tone : std::uint8_t { faint, plain, good, notice, alarm };

    std::string text;
    Tone tone = Tone::plain;
};

/// What the bars would show, for a screen that has buttons of its own in their place.
struct Controls {
    std::string title;
    /// The label of the tool in use, and its setting that Tab changes.
    std::string_view tool;
    std::string tool_option;
    /// The labels of what can be done with the selection.
    std::vector<std::string_view> offers;

    Style pen;
    Glyph brush;
    std::u32string_view glyphs;
    /// What the first 16 colours look like in this picture.
    std::array<Colour, 16> palette;

    Status message;
    Status saved;
    Point cursor;
    /// A dialog takes the keys, and what is pasted.
    bool has_dialog = false;
};

}  // namespace hanji::editor
