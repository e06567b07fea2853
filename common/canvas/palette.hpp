#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/canvas/cell.hpp"

namespace hanji {

/// What the default colours and the first 16 look like where there is no terminal to decide.
enum class Theme : std::uint8_t { dark, light, vga };
inline constexpr std::array<std::string_view, 3> theme_names = {"dark", "light", "vga"};

/// One of the 16 colours of the VGA card, numbered as terminals number them.
Rgb vga_colour(int index);

struct Look {
    Rgb ink;
    Rgb paper;

    friend bool operator==(Look, Look) = default;
};

/// With reverse and dim applied.
Look look_of(const Style& style, Theme theme);

/// `ink` laid over `paper` with an opacity from 0 to 255.
Rgb blend(Rgb ink, Rgb paper, int opacity);

/// The colour that a cell of a letter canvas stands for. Every ASCII character has its own.
Rgb letter_colour(const Glyph& glyph);

}  // namespace hanji
