// SVG. Letters stay text, and blocks and lines become paths.

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "common/formats/codecs.hpp"
#include "common/formats/images.hpp"
#include "common/formats/markup.hpp"
#include "common/formats/phrases.hpp"

namespace hanji {
namespace {

constexpr int baseline = 12;

/// Gives elements their usual colours as attributes, which every viewer knows, and gathers the
/// rules that replace them on a dark page.
class StyleSheet {
public:
    /// `property` is fill or stroke.
    std::string attributes(std::string_view property, Paint paint) {
        std::string usual = fmt::format(R"({}="{}")", property, css_colour(paint.usual));
        if (!paint.varies()) return usual;
        // Named after its rule, so that pictures which are pasted into one page cannot disagree.
        const std::string name = fmt::format("{}-{:06x}", property, paint.dark.hex());
        dark_rules_.insert(fmt::format(".{}{{{}:{}}}", name, property, css_colour(paint.dark)));
        return fmt::format(R"({} class="{}")", usual, name);
    }

    std::string element() const {
        if (dark_rules_.empty()) return {};
        return fmt::format("<style>@media (prefers-color-scheme:dark){{{}}}</style>\n",
                           fmt::join(dark_rules_, ""));
    }

private:
    std::set<std::string> dark_rules_;
};

/// To a hundredth of a pixel.
std::string coordinates(Vertex vertex) {
    const auto rounded = [](double value) { return std::round(value * 100) / 100; };
    return fmt::format("{} {}", rounded(vertex.x), rounded(vertex.y));
}

std::string path_data(Rect box) {
    if (box.empty()) return {};
    return fmt::format("M{} {}h{}v{}H{}z", box.left, box.top, box.width(), box.height(), box.left);
}

std::string path_data(const Polygon& polygon, Point origin = {}) {
    const Vertex shift{static_cast<double>(origin.x), static_cast<double>(origin.y)};
    std::string data;
    for (const Vertex vertex : polygon)
        data += (data.empty() ? 'M' : 'L') + coordinates(vertex + shift);
    return data + 'z';
}

std::string path_data(const Stroke& stroke) {
    std::string data = 'M' + coordinates(stroke.start);
    for (const auto& [to, control] : stroke.steps)
        data += (control ? 'Q' + coordinates(*control) + ' ' : "L") + coordinates(to);
    return stroke.is_closed ? data + 'z' : data;
}

/// One path for each set of attributes, since separate shapes show seams where they meet.
class PathGroup {
public:
    void add(const std::string& attributes, Rect box) {
        Path& path = paths_[attributes];
        const Rect last = path.pending;
        if (last.right == box.left && last.top == box.top && last.bottom == box.bottom) {
            path.pending.right = box.right;
        } else {
            path.data += path_data(std::exchange(path.pending, box));
        }
    }

    void add(const std::string& attributes, std::string_view data) {
        paths_[attributes].data += data;
    }

    std::string elements() const {
        std::string svg;
        for (const auto& [attributes, path] : paths_)
            svg += fmt::format("<path {} d=\"{}{}\"/>\n", attributes, path.data,
                               path_data(path.pending));
        return svg;
    }

private:
    struct Path {
        std::string data;
        /// It may yet grow to the right.
        Rect pending;
    };

    std::map<std::string, Path> paths_;
};

/// Holds a run to its cells, however wide the reader's font is.
std::string layout_of(const TextRun& run) {
    const Rect area = scaled(run.cells, cell_pixels);
    const std::string_view size = run.cells.width() > run.glyphs ? R"( font-size="14.5")" : "";
    if (run.glyphs == 1)
        return fmt::format(R"(x="{}" text-anchor="middle"{})", area.centre().x, size);
    return fmt::format(R"(x="{}" textLength="{}"{})", area.left, area.width(), size);
}

/// Without a background, a page may be dark although its reader prefers light, or the reverse. A
/// glow in the expected page's colour keeps the ink readable there, and does not show elsewhere.
std::string glow_style(Paint paper) {
    const auto rule = [](std::string_view scheme, Rgb colour) {
        return fmt::format(
            "@media screen and (prefers-color-scheme:{0}){{.glow{{filter:"
            "drop-shadow(0 0 1px {1}) drop-shadow(0 0 .5px {1}) "
            "drop-shadow(0 0 .5px {1})}}}}\n",
            scheme, css_colour(colour));
    };
    return fmt::format("<style>\n{}{}</style>\n", rule("light", paper.usual),
                       rule("dark", paper.dark));
}

class Drawing {
public:
    Drawing(const Figure& figure, Scheme scheme, bool is_transparent)
        : canvas_(figure.cells), scheme_(scheme), is_transparent_(is_transparent) {
        for_each_point(canvas_.bounds(), [&](Point place) { draw(canvas_.shown(place), place); });
        for (const Stroke& stroke : figure.strokes)
            strokes_.add(attributes(stroke.pen), path_data(stroke));
        for (const Solid& solid : figure.solids)
            curves_.add(fill(scheme_.legible_ink(solid.style)), path_data(solid.outline));
        for (const Dot& dot : figure.dots) draw(dot);
        for (const Phrase& phrase : phrases_of(canvas_)) write(phrase);
    }

    std::string elements() && {
        const std::string paper =
            is_transparent_
                ? ""
                : fmt::format("<rect width=\"100%\" height=\"100%\" {}/>\n", fill(scheme_.paper()));
        return fmt::format(
            "{}{}<g shape-rendering=\"crispEdges\">\n{}{}</g>\n<g fill=\"none\">\n{}{}{}</g>\n"
            "<g font-family=\"{}\" font-size=\"13.3\" "
            "style=\"white-space:pre;font-variant-ligatures:none\">\n{}</g>\n",
            sheet_.element(), paper, papers_.elements(), boxes_.elements(), strokes_.elements(),
            curves_.elements(), dots_, css_fonts, texts_);
    }

private:
    std::string fill(Paint paint) { return sheet_.attributes("fill", paint); }

    std::string attributes(const Pen& pen) {
        std::string text = sheet_.attributes("stroke", scheme_.legible_ink(pen.style));
        if (pen.has_square_ends()) text += R"( stroke-linecap="square")";
        if (pen.width != 1) text += fmt::format(R"( stroke-width="{}")", pen.width);
        if (pen.dashes != Dashes::none) {
            const auto [dash, period, offset] = pattern_of(pen.dashes);
            text += fmt::format(R"( stroke-dasharray="{} {}" stroke-dashoffset="{}")", dash,
                                period - dash, offset);
        }
        return text;
    }

    void draw(const Cell& cell, Point place) {
        if (canvas_.is_letter_canvas()) return draw_pixel(cell, place);
        if (cell == Cell()) return;
        const Style& style = cell.style();
        const Rect area = scaled(Rect::at(place), cell_pixels);
        if (!has_default_paper(style)) papers_.add(fill(scheme_.paper(style)), area);
        if (style.has(Style::underline))
            boxes_.add(fill(scheme_.legible_ink(style)), underline_box + area.origin());
        if (style.has(Style::strike))
            boxes_.add(fill(scheme_.legible_ink(style)), strike_box + area.origin());

        const auto shape = shape_of(cell.glyph());
        if (!shape) return;
        // Blocks are the pixels of a picture, so their colours are never shifted.
        const bool is_block = is_block_element(cell.glyph().first());
        std::string ink = fill(is_block ? scheme_.ink(style) : scheme_.legible_ink(style));
        if (shape->opacity < 255)
            ink += fmt::format(R"( fill-opacity="{:.2f}")", shape->opacity / 255.0);
        for (const Rect box : shape->boxes) boxes_.add(ink, box + area.origin());
        for (const Polygon& polygon : shape->polygons)
            curves_.add(ink, path_data(polygon, area.origin()));
    }

    void draw_pixel(const Cell& cell, Point place) {
        if (is_transparent_ && cell == canvas_.blank()) return;
        const Rgb colour = letter_colour(cell.glyph());
        boxes_.add(fill({colour, colour}), Rect::at(place));
    }

    void draw(const Dot& dot) {
        dots_ += fmt::format(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", dot.centre.x, dot.centre.y,
            Dot::radius + (dot.is_hollow ? 0 : 0.5),
            sheet_.attributes(dot.is_hollow ? "stroke" : "fill", scheme_.legible_ink(dot.style)));
    }

    std::string attributes(const TextRun& run) {
        std::string text = layout_of(run) + ' ' + fill(scheme_.legible_ink(run.style));
        if (run.style.has(Style::bold)) text += R"( font-weight="bold")";
        if (run.style.has(Style::italic)) text += R"( font-style="italic")";
        return text;
    }

    void write(const Phrase& phrase) {
        const int y = phrase.front().cells.top * cell_pixels.height + baseline;
        if (phrase.size() == 1) {
            texts_ += fmt::format("<text y=\"{}\" {}>{}</text>\n", y, attributes(phrase.front()),
                                  markup_text(phrase.front().text));
            return;
        }
        texts_ += fmt::format("<text y=\"{}\" xml:space=\"preserve\">", y);
        for (const TextRun& run : phrase)
            texts_ += fmt::format("<tspan {}>{}</tspan>", attributes(run), markup_text(run.text));
        texts_ += "</text>\n";
    }

    const Canvas& canvas_;
    Scheme scheme_;
    bool is_transparent_;
    StyleSheet sheet_;
    PathGroup papers_;
    PathGroup boxes_;
    PathGroup strokes_;
    PathGroup curves_;
    std::string dots_;
    std::string texts_;
};

}  // namespace

Result<std::string> write_svg(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    const Canvas& canvas = picture.canvas;
    note_lost_blinking(canvas, canvas.bounds(), losses);
    HANJI_ASSIGN(const Figure figure, figure_of(picture, settings));
    const auto [width, height] =
        scaled(canvas.bounds(), canvas.is_letter_canvas() ? Size{1, 1} : cell_pixels).size();
    const Scheme scheme(picture, settings);
    const bool glows =
        settings.transparent && scheme.follows_reader() && !canvas.is_letter_canvas();
    const Titles titles = titles_of(picture, settings);

    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" "
        "viewBox=\"0 0 {} {}\" role=\"img\"{}>\n<title>{}</title>\n",
        width * settings.scale, height * settings.scale, width, height,
        glows ? R"( class="glow")" : "", markup_title(titles));
    if (!titles.description.empty())
        svg += fmt::format("<desc>{}</desc>\n", markup_text(titles.description));
    if (glows) svg += glow_style(scheme.paper());
    svg += Drawing(figure, scheme, settings.transparent).elements();
    svg += "</svg>\n";
    return svg;
}

}  // namespace hanji
