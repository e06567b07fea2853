#include "common/formats/sgr.hpp"

#include <array>

namespace hanji {
namespace {

constexpr auto attribute_codes =
    std::to_array<std::pair<Style::Attribute, int>>({{Style::bold, 1},
                                                     {Style::dim, 2},
                                                     {Style::italic, 3},
                                                     {Style::underline, 4},
                                                     {Style::blink, 5},
                                                     {Style::reverse, 7},
                                                     {Style::strike, 9}});

constexpr int foreground_base = 30;
constexpr int background_base = 40;
constexpr int bright_offset = 60;
constexpr int extended_offset = 8;

std::string colour_codes(Colour colour, int base) {
    if (colour.is_default()) return {};
    if (colour.is_rgb()) {
        const Rgb rgb = colour.rgb();
        return fmt::format(";{};2;{};{};{}", base + extended_offset, rgb.red, rgb.green, rgb.blue);
    }
    if (colour.index() >= 16)
        return fmt::format(";{};5;{}", base + extended_offset, colour.index());
    return fmt::format(";{}",
                       base + colour.index() % 8 + (colour.index() >= 8 ? bright_offset : 0));
}

}  // namespace

std::string sgr_sequence(const Style& style) {
    std::string sequence = "\x1b[0";
    for (const auto& [attribute, code] : attribute_codes) {
        if (style.has(attribute)) sequence += fmt::format(";{}", code);
    }
    return sequence + colour_codes(style.foreground, foreground_base) +
           colour_codes(style.background, background_base) + 'm';
}

std::string styled_text(const Canvas& canvas, int y, int left, int right) {
    std::string text;
    Style current;
    for (int x = left; x < right; ++x) {
        const Cell cell = canvas.shown({x, y});
        if (cell.is_right_half()) continue;
        if (Cell(cell.glyph(), current) != cell) {
            current = cell.style();
            text += sgr_sequence(current);
        }
        cell.glyph().append_to(text);
    }
    // A colour left on would paint the rest of a wider terminal's line.
    if (current != Style{}) text += sgr_sequence({});
    return text;
}

}  // namespace hanji
