#include "tests/support/checks.hpp"

#include <random>
#include <ranges>

#include "common/drawing/table.hpp"
#include "common/script/parser.hpp"

namespace hanji {

boost::test_tools::assertion_result contains(std::string_view text, std::string_view part) {
    boost::test_tools::assertion_result result(text.find(part) != std::string_view::npos);
    result.message() << "looked for \"" << part << "\" in:\n" << text;
    return result;
}

Command command_of(std::string_view line) {
    return std::get<Command>(must(parse_line(line)));
}

Canvas drawn(std::string_view script, Canvas canvas) {
    Style pen;
    for (const std::string& line : lines_of(script)) {
        Statement statement = must(parse_line(line));
        if (const auto* chosen = std::get_if<directive::SetPen>(&statement)) {
            pen = {chosen->foreground, chosen->background};
        } else if (auto* command = std::get_if<Command>(&statement)) {
            command->pen = pen;
            canvas.apply(must(draw(canvas, *command)));
        }
    }
    return canvas;
}

Canvas noise(Size size, std::uint32_t values, std::uint32_t seed) {
    constexpr std::u32string_view glyphs = U"ab/(┌▀";
    std::mt19937 random(seed);
    Canvas canvas(size);
    for_each_point(canvas.bounds(), [&](Point place) {
        const auto value = static_cast<std::uint32_t>(random() % values);
        const Colour colour(Rgb::from_hex(value / static_cast<std::uint32_t>(glyphs.size())));
        canvas.put(place, Cell(Glyph(glyphs[value % glyphs.size()]), {colour}));
    });
    return canvas;
}

std::string rows_of(const Canvas& canvas) {
    std::string rows;
    for (int y = 0; y < canvas.size().height; ++y) rows += (y > 0 ? "|" : "") + canvas.row_text(y);
    return rows;
}

std::vector<std::string> lines_of(std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    std::vector<std::string> lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

std::string line_starting(std::string_view text, std::string_view start) {
    for (const std::string& line : lines_of(text)) {
        if (line.starts_with(start)) return line;
    }
    throw std::runtime_error(fmt::format("no line starts with \"{}\" in:\n{}", start, text));
}

}  // namespace hanji
