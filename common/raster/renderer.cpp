#include "common/raster/renderer.hpp"

#include "common/artwork/overlaying.hpp"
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
    coverage.fill(box.grown(-scale, -scale), 0);
}

/// Each pixel is the mean of those that it covers.
Coverage stretched(const Coverage& source, Size size) {
    const Size from = source.size();
    Coverage result(size);
    for_each_point(result.bounds(), [&](Point pixel) {
        const auto corner = [&](Point at) {
            return Point{at.x * from.width / size.width, at.y * from.height / size.height};
        };
        const Point first = corner(pixel);
        const Point end = corner(pixel + Point{1, 1});
        const Rect area{first.x, first.y, std::max(end.x, first.x + 1),
                        std::max(end.y, first.y + 1)};
        std::int64_t sum = 0;
        for_each_point(area, [&](Point at) { sum += source[at]; });
        result[pixel] = static_cast<std::uint8_t>(sum / area.area());
    });
    return result;
}

/// A bitmap font has no bold. As in text mode, that brightens the ink, and bright ink counts as
/// bold.
Cell in_text_mode(const Cell& cell) {
    constexpr int grey = 7;
    constexpr int bright = 8;
    Style style = cell.style();
    const int index = style.foreground.is_default() ? grey : style.foreground.index();
    const bool is_basic = !style.foreground.is_rgb() && index < 2 * bright;
    const bool is_bright = is_basic && (style.has(Style::bold) || index >= bright);
    style.attributes &= static_cast<std::uint8_t>(~Style::bold);
    if (!is_bright) return cell.restyled(style);
    style.foreground = Colour::indexed(index | bright);
    return cell.restyled(style.with(Style::bold));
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
    const auto& typeface = options_.typeface;
    const Size glyph = typeface ? Size{typeface->width, typeface->font.height} : cell_pixels;
    const Size unit = canvas.is_letter_canvas() ? Size{1, 1} : glyph;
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
            const Cell cell =
                options_.typeface ? in_text_mode(canvas.shown(place)) : canvas.shown(place);
            draw(options_.palette ? in_palette(cell, *options_.palette) : cell, place, target,
                 image);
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

std::optional<Renderer::Inked> Renderer::from_typeface(const Cell& cell) const {
    const auto& typeface = options_.typeface;
    const Glyph& glyph = cell.glyph();
    if (!typeface || !glyph.is_one_code_point() || cell.style().has(Style::italic))
        return std::nullopt;
    const auto byte = typeface->page.byte_of(glyph.first());
    if (!byte) return std::nullopt;
    const Size unit{options_.scale, options_.scale};
    const Rect pixels = Rect::of({typeface->width, typeface->font.height});
    Inked made{Coverage(scaled(pixels, unit).size())};
    for_each_point(pixels, [&](Point pixel) {
        if (!glyph.is(' ') && typeface->is_inked(*byte, cell.style().has(Style::bold), pixel))
            made.coverage.fill(scaled(Rect::at(pixel), unit), 255);
    });
    return made;
}

Renderer::Inked Renderer::from_outlines(const Cell& cell) {
    const int scale = options_.scale;
    const Size stretch{scale * cell.glyph().width(), scale};
    Inked made{Coverage(scaled(Rect::of(cell_pixels), stretch).size())};
    if (const auto shape = shape_of(cell.glyph())) {
        draw_shape(*shape, scale, made.coverage);
    } else {
        made.is_whole = fonts_.draw(cell, made.coverage);
        const bool is_blank =
            std::ranges::all_of(made.coverage.values(), [](int opacity) { return opacity == 0; });
        if (!made.is_whole && is_blank) draw_empty_box(scale, made.coverage);
    }
    if (const auto& typeface = options_.typeface) {
        const Rect pixels = Rect::of({typeface->width, typeface->font.height});
        made.coverage = stretched(made.coverage, scaled(pixels, stretch).size());
    }
    return made;
}

const Renderer::Inked& Renderer::inked(const Cell& cell) {
    const Cell key(cell.glyph(), {.attributes = cell.style().attributes});
    if (const auto known = cache_.find(key); known != cache_.end()) return known->second;

    auto bitmap = from_typeface(key);
    Inked made = bitmap ? *std::move(bitmap) : from_outlines(key);
    const auto rule = [&](Rect box) {
        const Size size = made.coverage.size();
        const int top =
            box.top * (size.height / options_.scale) / cell_pixels.height * options_.scale;
        made.coverage.fill({0, top, size.width, top + options_.scale}, 255);
    };
    if (cell.style().has(Style::underline)) rule(underline_box);
    if (cell.style().has(Style::strike)) rule(strike_box);

    // Limit the cache, since each frame of a time-lapse may add new glyphs to it.
    cached_pixels_ += made.coverage.size().area();
    if (cached_pixels_ > max_image_pixels) {
        cache_.clear();
        cached_pixels_ = 0;
    }
    return cache_.emplace(key, std::move(made)).first->second;
}

}  // namespace hanji
