#include "common/omok/picture.hpp"

#include "common/canvas/text_layout.hpp"
#include "common/diagram/line_glyphs.hpp"

namespace hanji::omok {
namespace {

constexpr Colour wood = Colour::indexed(179);
constexpr Style grid{Colour::indexed(94), wood};
constexpr Style marker{Colour::indexed(160), wood, Style::bold};
constexpr Colour victory = Colour::indexed(203);

void write(Canvas& canvas, Point start, std::string_view text, Style style = {}) {
    // The text is made of names, which are printable.
    std::ignore = lay_out(text, [&](Point offset, const Glyph& glyph) {
        canvas.put(start + offset, Cell(glyph, style));
    });
}

void draw_grid(Canvas& canvas, int size) {
    const Point first = cell_of_point({});
    const Point last = cell_of_point({size - 1, size - 1});
    canvas.fill(Rect::spanning(first - Point{1, 0}, last + Point{1, 0}), Cell(Glyph(), grid));
    canvas.fill(Rect::spanning(first, last), Cell(Glyph(U'─'), grid));
    for_each_point(Rect::of({size, size}), [&](Point point) {
        const auto arm = [](bool has) { return has ? Weight::single : Weight::none; };
        const Arms arms{arm(point.y > 0), arm(point.x + 1 < size), arm(point.y + 1 < size),
                        arm(point.x > 0)};
        canvas.put(cell_of_point(point), Cell(Glyph(glyph_with(arms)), grid));
    });
    for (int number = 1; number <= size; ++number) {
        const Point cell = cell_of_point({number - 1, number - 1});
        const std::string digits = fmt::format("{:2}", number);
        write(canvas, {0, cell.y}, digits);
        write(canvas, {cell.x, 0}, fmt::format("{}\n{}", digits[0], digits[1]));
    }
}

void put_between(Canvas& canvas, Point point, char32_t before, char32_t after, Style style) {
    canvas.put(cell_of_point(point) - Point{1, 0}, Cell(Glyph(before), style));
    canvas.put(cell_of_point(point) + Point{1, 0}, Cell(Glyph(after), style));
}

}  // namespace

Cell cell_of_stone(Stone stone) {
    if (stone == Stone::black) return Cell(Glyph(U'●'), {Colour::indexed(16), wood});
    return Cell(Glyph(U'○'), {Colour::indexed(231), wood, Style::bold});
}

Canvas picture_of(const Match& match) {
    constexpr int caption_width = 30;
    const int size = match.settings.size;
    const Point end = cell_of_point({size, size});
    Canvas canvas({std::max(end.x, caption_width), end.y + 1});
    draw_grid(canvas, size);

    std::optional<Point> last;
    for (std::size_t index = 0; index < match.moves.size(); ++index) {
        if (match.moves[index] == pass) continue;
        last = match.moves[index];
        put_between(canvas, *last, ' ', ' ', grid);
        canvas.put(cell_of_point(*last), cell_of_stone(stone_of_move(index)));
    }
    if (last) put_between(canvas, *last, '(', ')', marker);
    for (const Point point : match.winning_line) {
        const Cell stone = canvas.at(cell_of_point(point));
        put_between(canvas, point, '*', '*', {stone.style().foreground, victory});
        canvas.put(cell_of_point(point),
                   stone.restyled({stone.style().foreground, victory, Style::bold}));
    }
    if (match.games > 0) {
        const auto& black = match.seats[match.black_seat];
        const auto& white = match.seats[1 - match.black_seat];
        write(canvas, {3, end.y},
              fmt::format("● {} {} : {} {} ○", black.name, black.points, white.points, white.name));
    }
    return canvas;
}

}  // namespace hanji::omok
