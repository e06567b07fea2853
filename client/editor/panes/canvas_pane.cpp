#include "client/editor/panes/panes.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/palette.hpp"
#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

bool is_empty_on_screen(const Surface& surface, const Context& context, Rect area) {
    bool empty = (area & context.cursor.viewport().area()) == area;
    for_each_point(area, [&](Point place) {
        empty = empty && place != context.cursor.viewport().to_screen(context.cursor.place()) &&
                (surface.at(place) == context.canvas().blank() ||
                 (surface.at(place) == Cell() &&
                  !context.canvas().bounds().contains(context.cursor.viewport().to_canvas(place))));
    });
    return empty;
}

/// A name stands beside its cursor, where it hides none of the picture.
void draw_name_tag(Surface& surface, const Context& context, Point cursor,
                   const std::string& name) {
    constexpr int longest = 16;
    const Size size{std::min(text_width(name), longest), 1};
    for (const Point offset :
         {Point{1, 0}, Point{0, -1}, Point{0, 1}, Point{1, -1}, Point{1, 1}, Point{-size.width, 0},
          Point{-size.width, -1}, Point{-size.width, 1}}) {
        const Rect area = Rect::at(cursor + offset, size);
        if (is_empty_on_screen(surface, context, area)) {
            surface.write(area.origin(), name, {theme::colour_of_person(name), {}, Style::italic},
                          area.right);
            return;
        }
    }
}

void draw_other_cursors(Surface& surface, const Context& context) {
    std::vector<std::pair<Point, const Person*>> shown;
    for (const Person& person : context.room.others) {
        if (person.cursor && (context.cursor.viewport().visible() & context.canvas().bounds())
                                 .contains(*person.cursor)) {
            shown.emplace_back(context.cursor.viewport().to_screen(*person.cursor), &person);
        }
    }
    for (const auto& [place, person] : shown)
        surface.restyle(place, theme::tag_of_person(person->name));
    for (const auto& [place, person] : shown) draw_name_tag(surface, context, place, person->name);
}

Canvas with_preview(const Context& context) {
    Canvas canvas = context.canvas();
    if (!context.gesture) return canvas;
    for (const Command& command : context.gesture->commands()) {
        if (const auto diff = draw(canvas, command)) canvas.apply(*diff);
    }
    return canvas;
}

Cell look_of(const Context& context, Point place, Cell cell) {
    if (context.shading == Shading::pixels && cell != Cell() && !cell.glyph().is_wide()) {
        cell = Cell(Glyph(), {.background = Colour(letter_colour(cell.glyph()))});
    }
    return context.selection.contains(place) ? cell.inverted() : cell;
}

}  // namespace

void draw_canvas(Surface& surface, const Context& context) {
    const auto view = stats_view_of(context);
    context.cursor.viewport().draw(
        surface, with_preview(context), [&](Point place, const Cell& cell) {
            return look_of(context, place, view ? view->tinted(place, cell) : cell);
        });
    draw_other_cursors(surface, context);
    if (context.cursor.viewport().visible().contains(context.cursor.place()))
        surface.cursor = context.cursor.viewport().to_screen(context.cursor.place());
}

}  // namespace hanji::editor
