#include "client/editor/panes.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/palette.hpp"
#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

bool is_empty_on_screen(const Surface& surface, const State& state, Rect area) {
    bool empty = (area & state.viewport.area()) == area;
    for_each_point(area, [&](Point place) {
        empty = empty && place != state.viewport.to_screen(state.cursor) &&
                (surface.at(place) == state.canvas().blank() ||
                 (surface.at(place) == Cell() &&
                  !state.canvas().bounds().contains(state.viewport.to_canvas(place))));
    });
    return empty;
}

/// A name stands beside its cursor, where it hides none of the picture.
void draw_name_tag(Surface& surface, const State& state, Point cursor, const std::string& name) {
    constexpr int longest = 16;
    const Size size{std::min(text_width(name), longest), 1};
    for (const Point offset :
         {Point{1, 0}, Point{0, -1}, Point{0, 1}, Point{1, -1}, Point{1, 1}, Point{-size.width, 0},
          Point{-size.width, -1}, Point{-size.width, 1}}) {
        const Rect area = Rect::at(cursor + offset, size);
        if (is_empty_on_screen(surface, state, area)) {
            surface.write(area.origin(), name, {theme::colour_of_person(name), {}, Style::italic},
                          area.right);
            return;
        }
    }
}

void draw_other_cursors(Surface& surface, const State& state) {
    std::vector<std::pair<Point, const Person*>> shown;
    for (const Person& person : state.room.others) {
        if (person.cursor &&
            (state.viewport.visible() & state.canvas().bounds()).contains(*person.cursor)) {
            shown.emplace_back(state.viewport.to_screen(*person.cursor), &person);
        }
    }
    for (const auto& [place, person] : shown)
        surface.restyle(place, theme::tag_of_person(person->name));
    for (const auto& [place, person] : shown) draw_name_tag(surface, state, place, person->name);
}

Canvas with_preview(const State& state) {
    Canvas canvas = state.canvas();
    if (!state.gesture) return canvas;
    for (const Command& command : state.gesture->commands(state)) {
        if (const auto diff = draw(canvas, command)) canvas.apply(*diff);
    }
    return canvas;
}

Cell look_of(const State& state, Point place, Cell cell) {
    if (state.shading == Shading::pixels && cell != Cell() && !cell.glyph().is_wide()) {
        cell = Cell(Glyph(), {.background = Colour(letter_colour(cell.glyph()))});
    }
    return state.selection && state.selection->area.contains(place) ? cell.inverted() : cell;
}

}  // namespace

void draw_canvas(Surface& surface, const State& state) {
    const auto view = stats_view_of(state);
    state.viewport.draw(surface, with_preview(state), [&](Point place, const Cell& cell) {
        return look_of(state, place, view ? view->tinted(place, cell) : cell);
    });
    draw_other_cursors(surface, state);
    if (state.viewport.visible().contains(state.cursor))
        surface.cursor = state.viewport.to_screen(state.cursor);
}

}  // namespace hanji::editor
