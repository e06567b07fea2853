// The commands that draw boxes, lines and arrows between given cells, without routing.

#include "common/diagram/ink.hpp"
#include "common/drawing/tools.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::tools {
namespace {

constexpr std::size_t style_argument = 4;
constexpr std::size_t route_argument = 5;

/// Without a word for its style, a line that touches only ASCII lines is in ASCII too.
LineStyle style_of(const Canvas& canvas, const Command& command, std::vector<Rect> parts) {
    if (command.numbers.size() > style_argument) return command.choice<LineStyle>(style_argument);
    // An arrow ends just before the wall that it points at.
    for (const diagram::Way way : diagram::all_ways) {
        if (command.verb == Verb::arrow) parts.push_back(Rect::at(command.point(2) + step(way)));
    }
    bool has_ascii = false;
    bool has_unicode = false;
    for (const Rect part : parts) {
        for_each_point(part & canvas.bounds(), [&](Point place) {
            if (arms_on(canvas, place) == Arms{}) return;
            (canvas.at(place).glyph().first() < 0x80 ? has_ascii : has_unicode) = true;
        });
    }
    return has_ascii && !has_unicode ? LineStyle::ascii : LineStyle::single;
}

}  // namespace

Result<Diff> box(const Canvas& canvas, const Command& command) {
    const Point first = command.area().origin();
    const Point last = command.area().last();
    const Point top_right{last.x, first.y};
    const Point bottom_left{first.x, last.y};
    Wiring wiring(canvas,
                  style_of(canvas, command,
                           {Rect::spanning(first, top_right), Rect::spanning(first, bottom_left),
                            Rect::spanning(top_right, last), Rect::spanning(bottom_left, last)}));
    for (const Point corner : {top_right, bottom_left}) {
        wiring.connect(first, corner);
        wiring.connect(corner, last);
    }
    Painter painter(canvas, command.area());
    wiring.paint(painter, command.pen);
    return std::move(painter).finish();
}

Result<Diff> connector(const Canvas& canvas, const Command& command) {
    const Point from = command.point(0);
    const Point to = command.point(2);
    const bool across_first = command.choice<Axis>(route_argument) == Axis::across;
    const Point bend = across_first ? Point{to.x, from.y} : Point{from.x, to.y};
    const LineStyle style =
        style_of(canvas, command, {Rect::spanning(from, bend), Rect::spanning(bend, to)});

    Wiring wiring(canvas, style);
    wiring.connect(from, bend);
    wiring.connect(bend, to);
    Painter painter(canvas, command.area());
    wiring.paint(painter, command.pen);
    if (command.verb == Verb::arrow) {
        const Point last_turn = bend == to ? from : bend;
        const diagram::Way way =
            last_turn == to ? diagram::Way::right : diagram::way_between(last_turn, to);
        painter.put(to, diagram::Ink{.style = style, .pen = command.pen}.head(way));
    }
    return std::move(painter).finish();
}

}  // namespace hanji::tools
