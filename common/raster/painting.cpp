#include "common/raster/painting.hpp"

#include <cmath>

namespace hanji {
namespace {

/// The stroke as straight lines.
std::vector<Vertex> flattened(const Stroke& stroke) {
    constexpr int parts = 12;
    std::vector<Vertex> points{stroke.start};
    for (const auto& [to, control] : stroke.steps) {
        const Vertex from = points.back();
        for (int part = 1; control && part < parts; ++part) {
            const double t = static_cast<double>(part) / parts;
            points.push_back(from * ((1 - t) * (1 - t)) + *control * (2 * t * (1 - t)) +
                             to * (t * t));
        }
        points.push_back(to);
    }
    if (stroke.is_closed) points.push_back(stroke.start);
    return points;
}

/// How much of a pixel is inside an edge, when its centre is this far inside.
double coverage_at(double depth) {
    return std::clamp(depth + 0.5, 0.0, 1.0);
}

template <class Pixel>
class Painter {
public:
    Painter(Theme theme, int scale, Raster<Pixel>& image)
        : theme_(theme), scale_(scale), image_(image), covered_(image.size()) {}

    void paint(const Stroke& stroke) {
        const std::vector<Vertex> points = flattened(stroke);
        const double half = stroke.pen.width / 2.0;
        const double lead = stroke.pen.has_square_ends() ? half : 0;
        double travelled = 0;
        for (std::size_t at = 1; at < points.size(); ++at) {
            const Vertex way = points[at] - points[at - 1];
            if (length(way) == 0) continue;
            // A line that goes on runs past its end, to fill the outside of the corner.
            const bool goes_on = at + 1 < points.size() || stroke.is_closed;
            const double before = at == 1 ? lead : 0;
            paint_line(stroke.pen, points[at - 1] - unit(way) * before, unit(way),
                       before + length(way) + (goes_on ? half : lead), travelled);
            travelled += length(way);
        }
    }

    void paint(const Solid& solid) { paint_convex(solid.style, solid.outline); }

    void paint(const Dot& dot) {
        const double radius = Dot::radius + 0.5;
        const Vertex reach{radius, radius};
        cover(dot.style, dot.centre - reach, dot.centre + reach, [&](Vertex place) {
            const double depth = (radius - length(place - dot.centre)) * scale_;
            return coverage_at(depth) - (dot.is_hollow ? coverage_at(depth - scale_) : 0);
        });
    }

private:
    /// `travelled` is how much of its stroke came before, which tells where the dashes fall.
    void paint_line(const Pen& pen, Vertex start, Vertex way, double extent, double travelled) {
        // A solid line is cut up too, so that a long diagonal costs no more than its length.
        const auto [dash, period, offset] =
            pen.dashes == Dashes::none ? DashPattern{17, 16, 0} : pattern_of(pen.dashes);
        const Vertex aside = normal(way) * (pen.width / 2.0);
        const double first = -std::fmod(travelled + offset, period);
        for (int count = 0; first + count * period < extent; ++count) {
            const double begin = std::max(0.0, first + count * period);
            const double end = std::min(extent, first + count * period + dash);
            if (begin >= end) continue;
            const Vertex from = start + way * begin;
            const Vertex to = start + way * end;
            paint_convex(pen.style, {from - aside, to - aside, to + aside, from + aside});
        }
    }

    /// The outline goes clockwise.
    void paint_convex(const Style& style, const Polygon& outline) {
        Vertex least = outline.front();
        Vertex most = least;
        std::vector<std::pair<Vertex, Vertex>> edges;
        for (Vertex from = outline.back(); const Vertex to : outline) {
            least = {std::min(least.x, to.x), std::min(least.y, to.y)};
            most = {std::max(most.x, to.x), std::max(most.y, to.y)};
            edges.emplace_back(to, normal(unit(to - std::exchange(from, to))));
        }
        cover(style, least, most, [&](Vertex place) {
            double coverage = 1;
            for (const auto& [corner, inward] : edges)
                coverage = std::min(coverage, coverage_at(dot(place - corner, inward) * scale_));
            return coverage;
        });
    }

    /// Inks each pixel between two corners by `coverage(Vertex)` of its centre, from 0 to 1.
    template <class Function>
    void cover(const Style& style, Vertex least, Vertex most, Function coverage) {
        const auto pixel_at = [&](Vertex place) {
            return Point{static_cast<int>(place.x * scale_), static_cast<int>(place.y * scale_)};
        };
        const Rgb ink = look_of(style, theme_).ink;
        const Rect area = Rect::spanning(pixel_at(least), pixel_at(most)).grown(1, 1);
        for_each_point(area & image_.bounds(), [&](Point pixel) {
            const Vertex centre = Vertex{pixel.x + 0.5, pixel.y + 0.5} * (1.0 / scale_);
            const int wanted = static_cast<int>(std::lround(255 * coverage(centre)));
            // Only what is missing is added, or edges would darken where two parts overlap.
            const int before = covered_[pixel];
            if (wanted <= before && wanted < 255) return;
            lay(image_[pixel], ink, wanted == 255 ? 255 : 255 * (wanted - before) / (255 - before));
            covered_[pixel] = static_cast<std::uint8_t>(wanted);
        });
    }

    Theme theme_;
    int scale_;
    Raster<Pixel>& image_;
    Coverage covered_;
};

}  // namespace

template <class Pixel>
void paint(const Figure& figure, Theme theme, int scale, Raster<Pixel>& image) {
    Painter painter(theme, scale, image);
    for (const Stroke& stroke : figure.strokes) painter.paint(stroke);
    for (const Solid& solid : figure.solids) painter.paint(solid);
    for (const Dot& dot : figure.dots) painter.paint(dot);
}

template void paint(const Figure&, Theme, int, Image&);
template void paint(const Figure&, Theme, int, Raster<Rgba>&);

}  // namespace hanji
