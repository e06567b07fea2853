#include "common/raster/renderer.hpp"

#include "common/raster/shapes.hpp"

namespace hanji {
namespace {

void draw_shape(const Shape& shape, int scale, Coverage& coverage) {
    const int side = shape.polygons.empty() ? 1 : 4;
    for_each_point(coverage.bounds(), [&](Point pixel) {
        int hits = 0;
        for_each_point(Rect::of({side, side}), [&](Point sample) {
            const Vertex place{(pixel.x + (sample.x + 0.5) / side) / scale,
                               (pixel.y + (sample.y + 0.5) / side) / scale};
            if (shape.covers(place)) ++hits;
        });
        coverage[pixel] = static_cast<std::uint8_t>(shape.opacity * hits / (side * side));
    });
}

void draw_empty_box(int scale, Coverage& coverage) {
    const Rect box{scale, 2 * scale, coverage.size().width - scale, 13 * scale};
    coverage.fill(box, 255);
    coverage.fill({box.left + scale, box.top + scale, box.right - scale, box.bottom - scale}, 0);
}

/// A transparent pixel has the ink's colour, so that no fringe shows when a viewer scales it.
template <class Pixel>
Pixel background(Look look, bool is_default) {
    if constexpr (std::is_same_v<Pixel, Rgba>) {
        return is_default ? Rgba{look.ink, 0} : Rgba{look.paper, 255};
    } else {
        return look.paper;
    }
}

}  // namespace

Size Renderer::cell_size(const Canvas& canvas) const {
    const Size unit = canvas.is_letter_canvas() ? Size{1, 1} : cell_pixels;
    return {unit.width * options_.scale, unit.height * options_.scale};
}

template <class Pixel>
Result<Raster<Pixel>> Renderer::render(const Canvas& canvas, Rect area) {
    const Size unit = cell_size(canvas);
    const Size size = scaled(area, unit).size();
    if (size.area() > max_image_pixels) {
        return fail("an image of {}x{} has more than {} pixels; choose a part with --region",
                    size.width, size.height, max_image_pixels);
    }
    Raster<Pixel> image(size);
    for_each_point(area, [&](Point place) {
        const Rect target = scaled(Rect::at(place - area.origin()), unit);
        if (canvas.is_letter_canvas()) {
            const Cell cell = canvas.shown(place);
            const Rgb colour = letter_colour(cell.glyph());
            image.fill(target, background<Pixel>({colour, colour}, cell == canvas.blank()));
        } else {
            draw(canvas.shown(place), place, target, image);
        }
    });
    return image;
}

template Result<Image> Renderer::render(const Canvas&, Rect);
template Result<Raster<Rgba>> Renderer::render(const Canvas&, Rect);

template <class Pixel>
void Renderer::draw(const Cell& cell, Point place, Rect target, Raster<Pixel>& image) {
    const Look look = look_of(cell.style(), options_.theme);
    const Inked& glyph = inked(cell);
    if (!glyph.is_whole && !cell.is_right_half() && options_.on_missing)
        options_.on_missing(place, cell.glyph());
    const Point origin = target.origin() - Point{cell.is_right_half() ? target.width() : 0, 0};
    const auto paper = background<Pixel>(look, has_default_paper(cell.style()));
    for_each_point(target, [&](Point pixel) {
        image[pixel] = paper;
        if (const int opacity = glyph.coverage[pixel - origin])
            lay(image[pixel], look.ink, opacity);
    });
}

const Renderer::Inked& Renderer::inked(const Cell& cell) {
    const Cell key(cell.glyph(), {.attributes = cell.style().attributes});
    if (const auto known = cache_.find(key); known != cache_.end()) return known->second;

    const int scale = options_.scale;
    const Size stretch{scale * cell.glyph().width(), scale};
    Inked made{Coverage(scaled(Rect::of(cell_pixels), stretch).size())};
    if (const auto shape = shape_of(cell.glyph())) {
        draw_shape(*shape, scale, made.coverage);
    } else {
        made.is_whole = fonts_.draw(key, made.coverage);
        const bool is_blank =
            std::all_of(made.coverage.data(), made.coverage.data() + made.coverage.size().area(),
                        [](int opacity) { return opacity == 0; });
        if (!made.is_whole && is_blank) draw_empty_box(scale, made.coverage);
    }
    if (cell.style().has(Style::underline)) made.coverage.fill(scaled(underline_box, stretch), 255);
    if (cell.style().has(Style::strike)) made.coverage.fill(scaled(strike_box, stretch), 255);

    // Limit the cache, since each frame of a time-lapse may add new glyphs to it.
    cached_pixels_ += made.coverage.size().area();
    if (cached_pixels_ > max_image_pixels) {
        cache_.clear();
        cached_pixels_ = 0;
    }
    return cache_.emplace(key, std::move(made)).first->second;
}

}  // namespace hanji
