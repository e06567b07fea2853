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
};

struct WriteSettings {
    bool ascii_only = false;
    int scale = 1;
    std::optional<Theme> theme;
    /// The picture replaces the file that it came from, and keeps that file's form.
    bool in_place = false;
};

}  // namespace hanji
