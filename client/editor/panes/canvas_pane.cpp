#include "client/editor/panes/canvas_pane.hpp"

#include "client/editor/context.hpp"
#include "client/editor/workspace.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/palette.hpp"
#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

bool is_empty_on_screen(const Surface& surface, const Context& context, Rect area) {
    const Viewport& viewport = context.cursor.viewport();
    bool empty = (area & viewport.area()) == area;
    for_each_point(area, [&](Point place) {
        empty = empty && place != viewport.to_screen(context.cursor.place()) &&
                (surface.at(place) == context.canvas().blank() ||
                 (surface.at(place) == Cell() &&
                  !context.canvas().bounds().contains(viewport.to_canvas(place))));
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
    for (const Person& person : context.room().others) {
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

Cell as_pixel(const Cell& cell) {
    if (cell == Cell() || cell.glyph().is_wide()) return cell;
    return Cell(Glyph(), {.background = Colour(letter_colour(cell.glyph()))});
}

}  // namespace

void CanvasPane::toggle(Shading shading) {
    shading_ = shading_ == shading ? Shading::plain : shading;
    if (shading_ == Shading::pixels && !context().canvas().is_letter_canvas())
        context().notices.tell("The pixel view is meant for a canvas made by I");
}

void CanvasPane::update() {
    const auto stats = shows_stats() ? workspace_.stats(context().room().seq) : nullptr;
    stats_ = stats.value_or(nullptr);
    if (stats) return;
    shading_ = Shading::plain;
    context().notices.warn(stats.error().message);
}

std::optional<StatsView> CanvasPane::stats_view() const {
    if (!stats_) return std::nullopt;
    return StatsView(*stats_,
                     shading_ == Shading::blame ? StatsView::Kind::blame : StatsView::Kind::heat);
}

void CanvasPane::draw(Surface& surface) const {
    const Viewport& viewport = context().cursor.viewport();
    const auto view = stats_view();
    viewport.draw(surface, with_preview(context()), [&](Point place, const Cell& cell) {
        const Cell shaded = view                          ? view->tinted(place, cell)
                            : shading_ == Shading::pixels ? as_pixel(cell)
                                                          : cell;
        return context().selection.contains(place) ? shaded.inverted() : shaded;
    });
    draw_other_cursors(surface, context());
    if (const Point cursor = context().cursor.place(); viewport.visible().contains(cursor))
        surface.cursor = viewport.to_screen(cursor);
}

}  // namespace hanji::editor
