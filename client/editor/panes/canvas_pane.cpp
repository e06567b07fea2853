#include "client/editor/panes/canvas_pane.hpp"

#include "client/editor/context.hpp"
#include "client/editor/panes/signs.hpp"
#include "client/editor/workspace.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/palette.hpp"
#include "common/diagram/ink.hpp"

namespace hanji::editor {
namespace {

/// Shows where a box cannot go.
void draw_outline(Surface& surface, const Viewport& viewport, Rect box) {
    const diagram::Ink ink{.is_dashed = true, .pen = theme::alarm};
    for_each_point(box & viewport.visible(), [&](Point place) {
        if (diagram::is_on_wall(box, place))
            surface.put(viewport.to_screen(place), ink.cell(diagram::wall_ways(box, place)));
    });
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

void CanvasPane::make_preview() {
    preview_ = context().gesture.preview();
}

void CanvasPane::draw(Surface& surface) const {
    const Viewport& viewport = context().cursor.viewport();
    const auto view = stats_view();
    const bool is_dragging =
        context().gesture && context().gesture->end() != context().gesture->start();
    const auto shade = [&](Point place, const Cell& cell) {
        Cell shaded = view                          ? view->tinted(place, cell)
                      : shading_ == Shading::pixels ? as_pixel(cell)
                                                    : cell;
        if (is_dragging) return shaded;
        if (context().shapes.outlines(place)) return shaded.restyled(theme::chosen);
        return context().selection.contains(place) ? shaded.inverted() : shaded;
    };
    const bool is_plain = shading_ == Shading::plain && !context().selection &&
                          !context().shapes.has_boxes() && context().shapes.connector() == nullptr;
    viewport.draw(surface, preview_.canvas, is_plain ? Viewport::Filter() : shade);
    if (context().gesture && !preview_.refusal.empty())
        draw_outline(surface, viewport, context().gesture->outline());
    draw_signs(surface, context());
    if (const Point cursor = context().cursor.place(); viewport.visible().contains(cursor))
        surface.cursor = viewport.to_screen(cursor);
}

}  // namespace hanji::editor
