// SVG. Letters stay text, and blocks and lines become paths.

#include <map>

#include "common/formats/codecs.hpp"
#include "common/formats/images.hpp"
#include "common/formats/markup.hpp"
#include "common/raster/shapes.hpp"

namespace hanji {
namespace {

/// One path for each colour, since separate shapes show seams where they meet.
class ShapeGroup {
public:
    void add(Rgb colour, Rect box) {
        Path& path = paths_[colour.hex()];
        const Rect last = path.pending;
        if (last.right == box.left && last.top == box.top && last.bottom == box.bottom) {
            path.pending.right = box.right;
        } else {
            path.data += outline(std::exchange(path.pending, box));
        }
    }

    void add(Rgb colour, const Polygon& polygon, Point origin) {
        std::string& data = paths_[colour.hex()].data;
        for (char step = 'M'; const Vertex vertex : polygon) {
            data += fmt::format("{}{:.2f} {:.2f}", std::exchange(step, 'L'), origin.x + vertex.x,
                                origin.y + vertex.y);
        }
        data += 'z';
    }

    std::string elements() const {
        std::string svg;
        for (const auto& [hex, path] : paths_) {
            svg += fmt::format("<path fill=\"{}\" d=\"{}{}\"/>\n", css_colour(Rgb::from_hex(hex)),
                               path.data, outline(path.pending));
        }
        return svg;
    }

private:
    struct Path {
        std::string data;
        /// It may yet grow to the right.
        Rect pending;
    };

    static std::string outline(Rect box) {
        if (box.empty()) return {};
        return fmt::format("M{} {}h{}v{}H{}z", box.left, box.top, box.width(), box.height(),
                           box.left);
    }

    std::map<std::uint32_t, Path> paths_;
};

class Drawing {
public:
    Drawing(const Canvas& canvas, Theme theme) : canvas_(canvas), theme_(theme) {}

    std::string elements() && {
        for_each_point(canvas_.bounds(), [&](Point place) { draw(canvas_.shown(place), place); });
        return fmt::format(
            "<g shape-rendering=\"crispEdges\">\n{}{}</g>\n{}"
            "<g font-family=\"{}\" font-size=\"13.3\" style=\"white-space:pre\">\n{}</g>\n",
            papers_.elements(), boxes_.elements(), curves_.elements(), css_fonts, texts_);
    }

private:
    void draw(const Cell& cell, Point place) {
        if (cell == Cell()) return;
        if (canvas_.is_letter_canvas())
            return boxes_.add(letter_colour(cell.glyph()), Rect::at(place));
        const Look look = look_of(cell.style(), theme_);
        const Rect area = scaled(Rect::at(place), cell_pixels);
        if (look.paper != look_of({}, theme_).paper) papers_.add(look.paper, area);
        if (cell.style().has(Style::underline)) boxes_.add(look.ink, underline_box + area.origin());
        if (cell.style().has(Style::strike)) boxes_.add(look.ink, strike_box + area.origin());

        if (const auto shape = shape_of(cell.glyph())) {
            const Rgb ink = blend(look.ink, look.paper, shape->opacity);
            for (const Rect box : shape->boxes) boxes_.add(ink, box + area.origin());
            for (const Polygon& polygon : shape->polygons) curves_.add(ink, polygon, area.origin());
        } else if (place >= written_until_) {
            write_from(place, cell, look.ink);
        }
    }

    /// Writes ASCII as phrases that a search can find, and any other glyph alone in its cells.
    void write_from(Point place, const Cell& first, Rgb ink) {
        const auto joins = [&](Point at) {
            const Cell cell = canvas_.bounds().contains(at) ? canvas_.shown(at) : Cell(Glyph(U'█'));
            return cell.glyph().is_one_code_point() && cell.glyph().first() <= '~' &&
                   cell == cell.restyled(first.style());
        };
        std::string text = first.glyph().text();
        Point end = place + Point{first.glyph().width(), 0};
        const bool is_phrase = joins(place);
        for (; is_phrase && joins(end); ++end.x) {
            canvas_.shown(end).glyph().append_to(text);
            if (text.ends_with("  ")) break;
        }
        text.erase(text.find_last_not_of(' ') + 1);
        written_until_ = end;

        const Rect area = scaled(Rect::at(place, {first.glyph().width(), 1}), cell_pixels);
        const std::string layout =
            is_phrase && text.size() > 1
                ? fmt::format(R"(x="{}" textLength="{}")", area.left,
                              text.size() * cell_pixels.width)
                : fmt::format(R"(x="{}" text-anchor="middle")", area.left + area.width() / 2);
        const auto weight =
            static_cast<std::uint8_t>(first.style().attributes & (Style::bold | Style::italic));
        texts_ +=
            fmt::format("<text {} y=\"{}\" style=\"{}fill:{}\">{}</text>\n", layout, area.top + 12,
                        css_attributes({.attributes = weight}), css_colour(ink), markup_text(text));
    }

    const Canvas& canvas_;
    Theme theme_;
    ShapeGroup papers_;
    ShapeGroup boxes_;
    ShapeGroup curves_;
    std::string texts_;
    Point written_until_;
};

}  // namespace

Result<std::string> write_svg(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    const Canvas& canvas = picture.canvas;
    const Theme theme = settings.theme.value_or(picture.theme);
    note_lost_blinking(canvas, losses);
    const auto [width, height] =
        scaled(canvas.bounds(), canvas.is_letter_canvas() ? Size{1, 1} : cell_pixels).size();
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" "
        "viewBox=\"0 0 {} {}\">\n<title>{}</title>\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n{}</svg>\n",
        width * settings.scale, height * settings.scale, width, height, markup_title(picture),
        css_colour(look_of({}, theme).paper), Drawing(canvas, theme).elements());
}

}  // namespace hanji
