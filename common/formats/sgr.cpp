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
constexpr int default_offset = 9;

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

/// Reads what follows 38 or 48, and moves `at` to its last number.
std::optional<Colour> take_extended_colour(const Escape& escape, std::size_t& at) {
    const auto next = [&] { return static_cast<std::uint8_t>(std::min(escape.number(++at), 255)); };
    const int kind = next();
    if (kind == 5) return Colour::indexed(next());
    if (kind == 2) return Colour(Rgb{next(), next(), next()});
    return std::nullopt;
}

void apply_attribute_code(int code, Style& style) {
    constexpr int off_offset = 20;
    for (const auto& [attribute, on] : attribute_codes) {
        // 22 ends both bold and dim.
        const int off = off_offset + std::max(on, 2);
        if (code == on) style = style.with(attribute);
        if (code == off) style.attributes &= static_cast<std::uint8_t>(~attribute);
    }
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

std::string sgr_change(const Style& from, const Style& to) {
    if (to == Style{}) return "\x1b[m";
    if (from.attributes != to.attributes || from == to) return sgr_sequence(to);
    const auto codes = [](Colour before, Colour after, int base) -> std::string {
        if (before == after) return {};
        return after.is_default() ? fmt::format(";{}", base + default_offset)
                                  : colour_codes(after, base);
    };
    const std::string both = codes(from.foreground, to.foreground, foreground_base) +
                             codes(from.background, to.background, background_base);
    return fmt::format("\x1b[{}m", both.substr(1));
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

int row_end(const Canvas& canvas, int y) {
    int end = canvas.size().width;
    while (end > 0 && canvas.shown({end - 1, y}) == Cell()) --end;
    return end;
}

void apply_sgr(const Escape& escape, Style& style, Point place, Losses& losses) {
    constexpr int hidden = 8;
    constexpr int underline_colour = 58;
    for (std::size_t at = 0; at < escape.numbers.size(); ++at) {
        const int code = escape.numbers[at];
        const bool is_bright = code >= foreground_base + bright_offset;
        const int digit = code % 10;
        const int base = code - digit - (is_bright ? bright_offset : 0);
        Colour& colour = base == foreground_base ? style.foreground : style.background;
        if (code == 0) {
            style = {};
        } else if (code == hidden) {
            losses.add("hidden text shows", place);
        } else if (code == underline_colour) {
            take_extended_colour(escape, at);
        } else if (base != foreground_base && base != background_base) {
            apply_attribute_code(code, style);
        } else if (digit == extended_offset) {
            colour = take_extended_colour(escape, at).value_or(colour);
        } else {
            colour =
                digit == default_offset ? Colour() : Colour::indexed(digit + (is_bright ? 8 : 0));
        }
    }
}

void note_ignored(const Escape& escape, Point place, Losses& losses) {
    if (escape.is_cut_short) {
        losses.add("escape sequences that are cut short are left out", place);
    } else if (escape.command == Escape::string) {
        losses.add("links, titles and images in escape sequences are left out", place);
    } else if (escape.command == Escape::line_drawing) {
        losses.add("DEC's line-drawing characters show as letters", place);
    } else if (escape.command == 'r' && escape.numbers.size() > 1) {
        losses.add("scrolling margins are ignored", place);
    } else if (escape.command == 'h' && escape.number(0) == 4) {
        losses.add("insert mode is ignored", place);
    }
}

}  // namespace hanji
