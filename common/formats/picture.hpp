#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/canvas/canvas.hpp"
#include "common/canvas/palette.hpp"
#include "common/formats/losses.hpp"
#include "common/formats/sauce.hpp"
#include "common/text/encoding.hpp"

namespace hanji {

inline constexpr std::size_t max_picture_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_title_bytes = 1000;

/// How a text file was saved.
struct TextForm {
    Encoding encoding = Encoding::utf8;
    bool has_byte_order_mark = false;
    /// Empty if it has none, or is new.
    std::string line_end;
    bool has_tabs = false;
};

/// In the PC's order.
using DosPalette = std::array<Colour, 16>;

/// A canvas, and what else its file said.
struct Picture {
    Canvas canvas;
    std::optional<Sauce> sauce;
    TextForm form;
    /// An XBin's own font: the rows of 256 glyphs, a byte each.
    std::string font;
    /// An XBin's own palette.
    std::optional<DosPalette> palette;
    /// A JSON object with a .dur's settings, such as its frame rate.
    std::string durdraw_settings;
    /// The colours that it was drawn for.
    Theme theme = Theme::dark;
};

/// What a user may say of a file. Each overrides what the file says or suggests.
struct ReadSettings {
    std::string format;
    std::optional<Encoding> encoding;
    std::optional<int> width;
    std::optional<bool> ice_colours;
    /// From 1.
    std::optional<int> frame;
    /// A graph is drawn with ASCII's lines.
    bool in_ascii = false;
};

struct WriteSettings {
    bool ascii_only = false;
    int scale = 1;
    std::optional<Theme> theme;
    /// Light or dark, as its reader prefers. It overrides `theme`.
    bool auto_theme = false;
    /// Lines, corners and heads are drawn as strokes, and not as the characters that they are.
    bool vector = false;
    /// The default background is left out.
    bool transparent = false;
    /// It overrides the credits.
    std::string title;
    /// The file's or room's name, which is the title if there is no other.
    std::string name;
    /// The picture replaces the file that it came from, and keeps that file's form.
    bool in_place = false;
};

}  // namespace hanji
