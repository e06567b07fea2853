#include "common/formats/images.hpp"

#include "common/raster/painting.hpp"
#include "common/raster/tracing.hpp"

namespace hanji {

Renderer::Options render_options(const Properties& properties, const WriteSettings& settings,
                                 Losses& losses) {
    // Strokes are traced for cells of 8 by 16 pixels, and from cells that have their colours.
    return {.theme = settings.theme.value_or(theme_of(properties)),
            .scale = settings.scale,
            .on_missing =
                [&losses](Point place, const Glyph& glyph) {
                    losses.add("no installed font draws all of these glyphs", place, glyph.text());
                },
            .palette = settings.vector ? std::nullopt : properties.palette,
            .typeface = settings.vector ? std::nullopt : typeface_of(properties)};
}

Result<Figure> figure_of(const Picture& picture, const WriteSettings& settings) {
    return settings.vector ? trace(picture.canvas) : Figure{picture.canvas};
}

template <class Pixel>
Result<Raster<Pixel>> image_of(const Picture& picture, const WriteSettings& settings,
                               Losses& losses) {
    note_lost_blinking(picture.canvas, picture.canvas.bounds(), losses);
    HANJI_ASSIGN(const Figure figure, figure_of(picture, settings));
    const Renderer::Options options = render_options(picture.properties(), settings, losses);
    const Artwork& artwork = picture.artwork;
    const Canvas cells = options.palette
                             ? numbered_frame(artwork, artwork.structure().frames.front().id)
                             : figure.cells;
    auto image = Renderer(options).render<Pixel>(cells, cells.bounds());
    if (image && settings.vector) paint(figure, options.theme, options.scale, *image);
    return image;
}

template Result<Image> image_of(const Picture&, const WriteSettings&, Losses&);
template Result<Raster<Rgba>> image_of(const Picture&, const WriteSettings&, Losses&);

void note_lost_blinking(const Canvas& canvas, Rect shown, Losses& losses) {
    canvas.for_each_patch(shown, [&](Rect area, const Cell& cell) {
        if (!cell.style().has(Style::blink)) return;
        for_each_point(area, [&](Point place) { losses.add("blinking is left out", place); });
    });
}

}  // namespace hanji
