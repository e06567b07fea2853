#include "common/drawing/tools.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::tools {
namespace {

constexpr std::size_t style_argument = 4;
constexpr std::size_t route_argument = 5;

char32_t arrowhead(Point from, Point to, LineStyle style) {
    const std::u32string_view heads = style == LineStyle::ascii ? U"^v<>" : U"▲▼◄►";
    return heads[to.y < from.y ? 0 : to.y > from.y ? 1 : to.x < from.x ? 2 : 3];
}

}  // namespace

Result<Diff> box(const Canvas& canvas, const Command& command) {
    const Point first = command.area().origin();
    const Point last = command.area().last();
    Wiring wiring(canvas, command.choice<LineStyle>(style_argument));
    for (const Point corner : {Point{last.x, first.y}, Point{first.x, last.y}}) {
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
    const auto style = command.choice<LineStyle>(style_argument);

    Wiring wiring(canvas, style);
    wiring.connect(from, bend);
    wiring.connect(bend, to);
    Painter painter(canvas, command.area());
    wiring.paint(painter, command.pen);
    if (command.verb == Verb::arrow) {
        painter.put(to, Cell(Glyph(arrowhead(bend == to ? from : bend, to, style)), command.pen));
    }
    return std::move(painter).finish();
}

}  // namespace hanji::tools
