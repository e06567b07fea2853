#include "common/diagram/graph.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "common/diagram/box_text.hpp"
#include "common/diagram/label_lines.hpp"
#include "common/diagram/labels.hpp"
#include "common/text/unicode.hpp"

namespace hanji::diagram {
namespace {

/// An end of a network that is no junction.
struct Tip {
    const Connector* part;
    const End* end;
};

/// The lines that leave a junction right beside this one. ASCII does not show whether two such
/// join.
std::vector<Connector> legs_beside(const Boxes& boxes, Point junction) {
    const Grid& grid = boxes.grid();
    std::vector<Connector> legs;
    for (const Way way : all_ways) {
        const Point next = junction + way;
        const Ways arms = grid.own_arms(next);
        if (!grid.own_arms(junction).has(way) || !arms.has(back(way)) || arms.count() != 3 ||
            boxes.is_wall(next))
            continue;
        for (const Way onward : all_ways) {
            if (auto leg = connector_from(boxes, next, onward)) legs.push_back(*std::move(leg));
        }
    }
    return legs;
}

std::vector<Connector> whole_network_of(const Boxes& boxes, const Connector& connector) {
    std::vector<Connector> network = network_of(boxes, connector);
    std::set<Point> seen;
    for (std::size_t done = 0; done < network.size() && boxes.take_steps(std::ssize(network));
         ++done) {
        for (const End& end : std::array(network[done].ends)) {
            if (end.kind != End::Kind::junction || !seen.insert(end.place).second) continue;
            for (const Connector& leg : legs_beside(boxes, end.place)) {
                if (!add_once(network, leg)) continue;
                for (const Connector& part : network_of(boxes, leg)) add_once(network, part);
            }
        }
    }
    return network;
}

/// The parts on the way from one of them to another.
std::vector<Connector> parts_between(const std::vector<Connector>& network, const Connector* from,
                                     const Connector* to) {
    // Two junctions side by side have no part between them.
    const auto is_at = [](const End& end, const End& other) {
        const int reach = other.kind == End::Kind::junction ? 1 : 0;
        return std::abs(end.place.x - other.place.x) + std::abs(end.place.y - other.place.y) <=
               reach;
    };
    const auto meet = [&](const Connector& a, const Connector& b) {
        return std::ranges::any_of(a.ends, [&](const End& end) {
            return end.kind == End::Kind::junction &&
                   (is_at(end, b.ends[0]) || is_at(end, b.ends[1]));
        });
    };
    std::map<const Connector*, const Connector*> reached_from = {{to, nullptr}};
    std::vector<const Connector*> queue = {to};
    for (std::size_t next = 0; next < queue.size() && !reached_from.contains(from); ++next) {
        for (const Connector& part : network) {
            if (meet(*queue[next], part) && reached_from.emplace(&part, queue[next]).second)
                queue.push_back(&part);
        }
    }
    std::vector<Connector> parts;
    for (const Connector* part = from; part != nullptr; part = reached_from[part])
        parts.push_back(*part);
    return parts;
}

Connection connection_along(const Boxes& boxes, const End& from, const End& to,
                            std::vector<Connector> parts) {
    Connection connection{from.box, to.box, (from.head != 0 ? 1 : 0) + (to.head != 0 ? 1 : 0)};
    connection.parts = std::move(parts);
    for (const Connector& part : connection.parts) {
        connection.is_dashed = connection.is_dashed || part.ink.is_dashed;
        for (const Label& label : labels_of(boxes, part))
            add_label_line(connection.label, label.text());
    }
    return connection;
}

void add_connections(const Boxes& boxes, const std::vector<Connector>& network,
                     std::vector<Connection>& connections) {
    std::vector<Tip> tails;
    std::vector<Tip> heads;
    for (const Connector& part : network) {
        for (const End& end : part.ends) {
            if (end.kind != End::Kind::junction)
                (end.head != 0 ? heads : tails).push_back({&part, &end});
        }
    }
    // Where all ends are alike, the first in reading order is joined to each of the others.
    if (tails.empty() || heads.empty()) {
        if (heads.empty()) std::swap(tails, heads);
        if (heads.empty()) return;
        std::ranges::sort(heads, {}, [](Tip tip) { return tip.end->place; });
        tails = {heads.front()};
        heads.erase(heads.begin());
    }
    for (const Tip tail : tails) {
        for (const Tip head : heads) {
            if (!boxes.take_steps(std::ssize(network) * std::ssize(network) / 8)) return;
            if (tail.end->box.empty() && head.end->box.empty()) continue;
            connections.push_back(connection_along(boxes, *tail.end, *head.end,
                                                   parts_between(network, tail.part, head.part)));
        }
    }
}

std::vector<std::string> words_of(std::string_view text) {
    std::string spaced = composed(text);
    std::ranges::replace_if(spaced, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    std::vector<std::string> words;
    for (const auto word : std::views::split(spaced, ' ')) {
        if (!word.empty()) words.emplace_back(word.begin(), word.end());
    }
    return words;
}

}  // namespace

Connection connection_of(const Boxes& boxes, const Connector& connector) {
    return connection_along(boxes, connector.ends[0], connector.ends[1], {connector});
}

std::vector<Connection> connections_of(const Boxes& boxes, std::span<const Rect> among) {
    std::vector<Connection> connections;
    std::set<std::pair<Point, Way>> seen;
    for (const Rect box : among) {
        for (const Connector& connector : connectors_into(boxes, box)) {
            if (seen.contains({connector.ends[0].place, connector.ends[0].way})) continue;
            const std::vector<Connector> network = whole_network_of(boxes, connector);
            for (const Connector& part : network)
                seen.emplace(part.ends[0].place, part.ends[0].way);
            add_connections(boxes, network, connections);
        }
    }
    std::erase_if(connections, [&](const Connection& connection) {
        return std::ranges::none_of(
            among, [&](Rect box) { return box == connection.from || box == connection.to; });
    });
    return connections;
}

bool has_same_words(std::string_view a, std::string_view b) {
    return words_of(a) == words_of(b);
}

Result<Rect> box_labelled(const Boxes& boxes, std::string_view words) {
    std::vector<Rect> whole;
    std::vector<Rect> in_part;
    for (const Rect box : boxes.within(boxes.grid().canvas().bounds())) {
        const std::string label = label_of(boxes, box);
        const auto is_it = [&](auto line) {
            return has_same_words({line.begin(), line.end()}, words);
        };
        if (has_same_words(label, words)) whole.push_back(box);
        if (std::ranges::any_of(std::views::split(std::string_view(label), '\n'), is_it))
            in_part.push_back(box);
    }
    const std::vector<Rect>& found = whole.empty() ? in_part : whole;
    if (found.empty()) return fail("no box has the label {}", quoted_excerpt(words));
    if (found.size() == 1) return found.front();
    return fail("{} boxes have the label {}, such as those at {},{} and {},{}; name one by a cell",
                found.size(), quoted_excerpt(words), found[0].left + 1, found[0].top + 1,
                found[1].left + 1, found[1].top + 1);
}

}  // namespace hanji::diagram
