#include "client/editor/panes/canvas_pane.hpp"

#include "client/editor/context.hpp"
#include "client/editor/panes/signs.hpp"
#include "client/editor/workspace.hpp"
#include "client/view/layered.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/palette.hpp"
#include "common/diagram/ink.hpp"
#include "common/drawing/brushwork.hpp"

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

/// Shows where the mirrors stand, in the cells that hold nothing.
void draw_mirrors(Surface& surface, const Viewport& viewport, Size canvas, Brush brush) {
    const auto draw = [&](Rect line, char32_t glyph) {
        for_each_point(line & viewport.visible(), [&](Point place) {
            const Cell& shown = surface.at(viewport.to_screen(place));
            if (shown.glyph().is(' ') && shown.style() == Style{})
                surface.put(viewport.to_screen(place), Cell(Glyph(glyph), theme::beyond_canvas));
        });
    };
    // With an even number of cells, a mirror stands between two of them.
    const Point middle{(canvas.width - 1) / 2, (canvas.height - 1) / 2};
    if (mirrors(brush, Axis::across))
        draw(Rect::at({middle.x, 0}, {1, canvas.height}), canvas.width % 2 == 0 ? U'▕' : U'┊');
    if (mirrors(brush, Axis::down))
        draw(Rect::at({0, middle.y}, {canvas.width, 1}), canvas.height % 2 == 0 ? U'▁' : U'┈');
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
                     shading_ == Shading::blame ? StatsView::Kind::blame : StatsView::Kind::heat,
                     context().studio.plane().frame);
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
    const Studio& studio = context().studio;
    const LayerInHand hand{studio.plane().layer, preview_.canvas, studio.onion_skin()};
    const Canvas cells = on_screen(context().room().artwork, studio.shown_frame(),
                                   viewport.visible(), studio.is_playing() ? nullptr : &hand);
    viewport.draw(surface, cells, is_plain ? Viewport::Filter() : shade);
    if (context().gesture && !preview_.refusal.empty())
        draw_outline(surface, viewport, context().gesture->outline());
    draw_signs(surface, context());
    draw_mirrors(surface, viewport, preview_.canvas.size(), context().brushes.brush);
    if (const Point cursor = context().cursor.place(); viewport.visible().contains(cursor))
        surface.cursor = viewport.to_screen(cursor);
}

}  // namespace hanji::editor
