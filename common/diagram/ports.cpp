#include "common/diagram/ports.hpp"

#include <utility>

namespace hanji::diagram {
namespace {

using Hold = Terminal::Hold;

int cost_of_wall_port(const Terminal& terminal, const End& end) {
    const Point middle = end.box.centre();
    const int off_centre = axis_of(end.way) == Axis::down ? std::abs(end.place.x - middle.x)
                                                          : 3 * std::abs(end.place.y - middle.y);
    if (terminal.hold == Hold::none) return 5 * off_centre;
    const int firmness = terminal.hold == Hold::weak ? 1 : terminal.hold == Hold::strong ? 2 : 40;
    if (end.way != terminal.end.way) return firmness * 12 + 5 * off_centre;
    const int slid = distance(end.place, terminal.end.place);
    return slid == 0 ? 0 : firmness * (3 + slid) + off_centre;
}

std::vector<Port> wall_ports(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports;
    for_each_wall_cell(terminal.end.box, [&](Point place) {
        for (const Way way : all_ways) {
            End end = terminal.end;
            end.place = place;
            end.way = way;
            const bool is_old = terminal.hold != Hold::none && place == terminal.end.place &&
                                way == terminal.end.way && !grid.head(place);
            if (end.box.contains(place + back(way)) || (!is_old && !is_plain_wall(grid, end)))
                continue;
            const int price = cost_of_wall_port(terminal, end) +
                              (!is_old && is_cramped(grid, end) ? 3 * cost::bend : 0);
            // A blank row looks like a break, so only a line that had one keeps it.
            if (end.has_gap && axis_of(way) == axis_of(terminal.end.way))
                ports.push_back({end, price});
            const int for_the_gap = std::exchange(end.has_gap, false) ? 3 * cost::row : 0;
            ports.push_back({end, price + for_the_gap});
        }
    });
    return ports;
}

std::vector<Port> junction_ports(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports;
    const auto add = [&](Point place, int price) {
        for (const Way way : all_ways) {
            const bool is_old = terminal.hold != Hold::none && place == terminal.end.place &&
                                way == terminal.end.way;
            // A fourth arm could make it a crossing.
            if (is_old || (grid.arms(place).count() == 2 && terminal.hold != Hold::fixed))
                ports.push_back({{End::Kind::junction, place, way}, is_old ? 0 : price});
        }
    };
    if (terminal.hold != Hold::none) add(terminal.end.place, 4);
    for (const Point place : terminal.alternatives) {
        if (grid.own_arms(place).is_straight())
            add(place, terminal.hold == Hold::none ? 0 : 6 + distance(place, terminal.end.place));
    }
    return ports;
}

}  // namespace

std::vector<Port> ports_of(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports = {{terminal.end}};
    if (terminal.end.kind == End::Kind::wall) ports = wall_ports(grid, terminal);
    if (terminal.end.kind == End::Kind::junction) ports = junction_ports(grid, terminal);
    std::erase_if(ports, [&](const Port& port) { return !is_usable(grid, port); });
    return ports;
}

bool is_usable(const Grid& grid, const Port& port) {
    if (!grid.is_blank(port.cell()) || !grid.is_blank(port.end.place + back(port.end.way)))
        return false;
    // Beside a letter, the head v would be read as a letter.
    const Point head = port.end.is_head_in_wall ? port.end.place : port.cell();
    return port.end.head == 0 || port.end.head >= 0x80 || port.end.way != Way::down ||
           (!grid.is_text(head + Way::left) && !grid.is_text(head + Way::right));
}

bool is_plain_wall(const Grid& grid, const End& end) {
    return is_on_wall(end.box, end.place) && !end.box.contains(end.place + back(end.way)) &&
           grid.own_arms(end.place) == Ways::along(clockwise(end.way));
}

bool is_cramped(const Grid& grid, const End& end) {
    return end.is_joined && (grid.glyph(end.place + clockwise(end.way)) == '+' ||
                             grid.glyph(end.place + back(clockwise(end.way))) == '+');
}

}  // namespace hanji::diagram
