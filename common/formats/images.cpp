#include "common/formats/images.hpp"

namespace hanji {

Renderer::Options render_options(Theme theme, const WriteSettings& settings, Losses& losses) {
    return {settings.theme.value_or(theme), settings.scale,
            [&losses](Point place, const Glyph& glyph) {
                losses.add("no installed font draws all of these glyphs", place, glyph.text());
            }};
}

Result<Image> image_of(const Picture& picture, const WriteSettings& settings, Losses& losses) {
    note_lost_blinking(picture.canvas, losses);
    return Renderer(render_options(picture.theme, settings, losses))
        .render(picture.canvas, picture.canvas.bounds());
}

void note_lost_blinking(const Canvas& canvas, Losses& losses) {
    canvas.for_each_patch(canvas.bounds(), [&](Rect area, const Cell& cell) {
        if (!cell.style().has(Style::blink)) return;
        for_each_point(area, [&](Point place) { losses.add("blinking is left out", place); });
    });
}

}  // namespace hanji
