#include "common/diagram/disturbance.hpp"

#include <algorithm>
#include <set>

namespace hanji::diagram {
namespace {

using Hold = Terminal::Hold;

/// Makes the two halves of a line that a box has been put into.
std::array<Link, 2> split(Link link, Rect box) {
    const auto onto_box = [&](const Terminal& like) {
        Terminal terminal{like.end};
        terminal.end.box = box;
        terminal.end.place = box.centre();
        return terminal;
    };
    link.old_corners.clear();
    Link second = link;
    second.labels.clear();
    second.standing_labels.clear();
    second.terminals[0] = onto_box(link.terminals[0]);
    link.terminals[1] = onto_box(link.terminals[1]);
    return {std::move(link), std::move(second)};
}

class DisturbanceFinder {
public:
    DisturbanceFinder(const Boxes& boxes, const Plan& plan)
        : boxes_(boxes), grid_(boxes.grid()), plan_(plan) {
        for (const Placement& placement : plan.placements)
            add_landing(placement.to, placement.is_hollow);
        for (const NewBox& box : plan.added) add_landing(box.area(), box.is_hollow);
    }

    Result<Disturbance> run(const std::vector<Connector>& bystanders) && {
        for (const Connector& connector : plan_.cut) cut(connector);
        for (const Placement& placement : plan_.placements) {
            for (Connector& connector : connectors_into(boxes_, placement.from)) {
                const auto is_removed = [&](const End& end) {
                    return placement.to.empty() && placement_of(end) == &placement;
                };
                if (std::ranges::any_of(connector.ends, is_removed)) cut(connector);
                lift(std::move(connector));
            }
        }
        const std::size_t own = found_.lifted.size();
        for (const Rect landing : landings_)
            for_each_mark(grid_, landing, [&](Point at) { clear(at); });
        const std::size_t in_the_way = found_.lifted.size();
        for (const Connector& connector : bystanders) lift(connector);
        cut_orphans();
        dissolve_junctions();
        if (found_.lifted.size() > max_lifted_connectors)
            return fail("that would reroute more than {} connectors", max_lifted_connectors);

        std::vector<bool> is_done(found_.lifted.size());
        for (std::size_t index = 0; index < is_done.size(); ++index) {
            if (is_done[index]) continue;
            const bool may_split = plan_.splices && !found_.has_spliced && index >= own &&
                                   index < in_the_way && found_.lifted[index].joins_boxes();
            add_link(group_of(index, is_done), may_split);
        }
        return std::move(found_);
    }

private:
    void add_landing(Rect area, bool is_hollow) {
        if (!is_hollow) return landings_.push_back(area);
        const auto [left, top, right, bottom] = area;
        landings_.insert(landings_.end(), {{left, top, right, top + 1},
                                           {left, bottom - 1, right, bottom},
                                           {left, top, left + 1, bottom},
                                           {right - 1, top, right, bottom}});
    }

    bool is_landed_on(Rect area) const {
        return std::ranges::any_of(landings_, [&](Rect landing) { return landing.overlaps(area); });
    }

    /// The innermost one that takes the area along.
    const Placement* placement_of(Rect area) const {
        const Placement* innermost = nullptr;
        for (const Placement& placement : plan_.placements) {
            const bool is_left_behind =
                placement.is_hollow && placement.from.grown(-1, -1).contains(area);
            if (placement.from.contains(area) && !is_left_behind &&
                (innermost == nullptr || placement.from.area() < innermost->from.area()))
                innermost = &placement;
        }
        return innermost;
    }

    const Placement* placement_of(const End& end) const {
        return placement_of(end.kind == End::Kind::wall ? end.box : Rect::at(end.place));
    }

    void lift(Connector connector) {
        if (found_.lifted.size() > max_lifted_connectors) return;
        lifted_cells_.insert(connector.cells.begin(), connector.cells.end());
        add_once(found_.lifted, std::move(connector));
    }

    void cut(const Connector& connector) {
        add_once(cut_, connector);
        lift(connector);
    }

    /// Lifts whichever connector has a cell there, or words.
    void clear(Point place) {
        if (placement_of(Rect::at(place)) != nullptr || cleared_words_.contains(place)) return;
        std::vector<Connector> there;
        if (grid_.arms(place).count() > 2 && !boxes_.is_wall(place)) {
            there = legs_at(place);
        } else if (lifted_cells_.contains(place)) {
            return;
        } else if (auto connector = connector_at(boxes_, place)) {
            there.push_back(*std::move(connector));
        } else if (grid_.is_text(place)) {
            for_each_point(grid_.phrase_at(place), [&](Point at) { cleared_words_.insert(at); });
            there = owners_of(boxes_, place);
        }
        // A line that joins nothing is a part of the picture, like a word.
        const auto is_loose = [](const End& end) { return end.kind == End::Kind::loose; };
        for (Connector& connector : there) {
            if (!std::ranges::all_of(connector.ends, is_loose)) lift(std::move(connector));
        }
    }

    std::vector<Connector> legs_at(Point junction) const {
        std::vector<Connector> legs;
        for (const Way way : all_ways) {
            if (!grid_.arms(junction).has(way)) continue;
            if (auto leg = connector_from(boxes_, junction, way)) add_once(legs, *std::move(leg));
        }
        return legs;
    }

    /// A fan that has lost its only tail, or its only head, would join what was never connected.
    void cut_orphans() {
        for (const Connector& gone : std::vector(cut_)) {
            if (gone.joins_boxes() || !plan_.links.empty()) continue;
            const std::vector<Connector> network = network_of(boxes_, gone);
            std::array<int, 2> before{};
            std::array<int, 2> after{};
            for (const Connector& part : network) {
                for (const End& end : part.ends) {
                    if (end.kind == End::Kind::junction) continue;
                    ++before[end.head != 0 ? 1 : 0];
                    if (!is_among(cut_, part)) ++after[end.head != 0 ? 1 : 0];
                }
            }
            const auto has_lost = [&](int side) { return before[side] > 0 && after[side] == 0; };
            if (has_lost(0) || has_lost(1) || after[0] + after[1] < 2)
                std::ranges::for_each(network, [&](const Connector& part) { cut(part); });
        }
    }

    /// A junction stays only if a line still runs through it, and nothing lands on it.
    void dissolve_junctions() {
        std::map<Point, int> legs_lifted;
        for (std::size_t index = 0; index < found_.lifted.size() && index <= max_lifted_connectors;
             ++index) {
            for (const End& end : std::array(found_.lifted[index].ends)) {
                if (end.kind != End::Kind::junction || is_dissolved(end)) continue;
                const bool is_covered =
                    is_landed_on(Rect::at(end.place).grown(1, 1)) && placement_of(end) == nullptr;
                if (grid_.arms(end.place).count() - ++legs_lifted[end.place] >= 2 && !is_covered)
                    continue;
                found_.junctions.push_back(end.place);
                for (Connector& leg : legs_at(end.place)) lift(std::move(leg));
            }
        }
    }

    bool is_dissolved(const End& end) const {
        return end.kind == End::Kind::junction &&
               std::ranges::count(found_.junctions, end.place) > 0;
    }

    /// The lifted lines that dissolved junctions join to this one.
    std::vector<const Connector*> group_of(std::size_t first, std::vector<bool>& is_done) const {
        std::vector<const Connector*> group = {&found_.lifted[first]};
        is_done[first] = true;
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const End& end : group[next]->ends) {
                for (std::size_t other = 0; other < is_done.size() && is_dissolved(end); ++other) {
                    const auto& ends = found_.lifted[other].ends;
                    if (is_done[other] ||
                        (ends[0].place != end.place && ends[1].place != end.place))
                        continue;
                    is_done[other] = true;
                    group.push_back(&found_.lifted[other]);
                }
            }
        }
        return group;
    }

    Terminal moved(Terminal terminal) const {
        End& end = terminal.end;
        const Placement* placement = placement_of(end);
        if (placement == nullptr || placement->to.empty()) return terminal;
        Point place = placement->image(end.place);
        if (end.box == placement->from && !placement->is_area) {
            end.box = placement->to;
            const bool is_upright = axis_of(end.way) == Axis::down;
            if (!placement->is_move())
                place = end.box.grown(is_upright ? -1 : 0, is_upright ? 0 : -1).nearest(place);
        } else if (end.kind == End::Kind::wall) {
            end.box = end.box + (place - end.place);
        }
        terminal.moved = place - std::exchange(end.place, place);
        if (terminal.hold == Hold::strong && terminal.moved != Point{}) terminal.hold = Hold::weak;
        return terminal;
    }

    void take_labels(const Connector& connector, Link* link) {
        for (Label& label : labels_of(boxes_, connector)) {
            const auto is_taken = [&](Rect row) {
                return !taken_rows_.insert(row.origin()).second;
            };
            const Placement* carrier = placement_of(label.area());
            if ((carrier != nullptr && !label.is_on_line) ||
                std::ranges::count_if(label.rows, is_taken) > 0)
                continue;
            const auto is_hit = [&](Rect row) { return is_landed_on(row); };
            const bool comes_off =
                link == nullptr || label.is_on_line || std::ranges::any_of(label.rows, is_hit);
            if (comes_off)
                found_.words.insert(found_.words.end(), label.rows.begin(), label.rows.end());
            if (link != nullptr)
                (comes_off ? link->labels : link->standing_labels).push_back(std::move(label));
        }
    }

    /// A line between boxes that change between ASCII and Unicode changes with them.
    void match_boxes(Link& link, const Connector& connector) const {
        LineStyle walls = LineStyle::single;
        for (const End& end : connector.ends) {
            const Placement* placement = placement_of(end);
            if (placement == nullptr || !placement->style) return;
            walls = *placement->style;
        }
        restyle(link, connector_style(walls));
    }

    void add_link(const std::vector<const Connector*>& group, bool may_split) {
        Link link = link_of(boxes_, *group.front());
        link.terminals.clear();
        if (group.size() > 1) link.old_corners.clear();
        for (const Connector* part : group) {
            const bool is_cut = is_among(cut_, *part);
            take_labels(*part, is_cut ? nullptr : &link);
            if (is_cut) continue;
            if (part != group.front())
                link.old_path.insert(link.old_path.end(), part->path.begin(), part->path.end());
            for (const Terminal& terminal : link_of(boxes_, *part).terminals) {
                if (!is_dissolved(terminal.end)) link.terminals.push_back(moved(terminal));
            }
        }
        if (link.terminals.size() < 2) return;
        if (group.size() == 1) match_boxes(link, *group.front());
        // The trunk runs from a tail to a head, and the rest branch off it.
        if (group.size() > 1) {
            std::ranges::stable_sort(link.terminals, {},
                                     [](const Terminal& it) { return it.end.head != 0; });
            std::swap(link.terminals[1], link.terminals.back());
        }
        if (!may_split) return found_.links.push_back(std::move(link));
        found_.has_spliced = true;
        std::ranges::move(split(std::move(link), landings_.front()),
                          std::back_inserter(found_.links));
    }

    const Boxes& boxes_;
    const Grid& grid_;
    const Plan& plan_;
    std::vector<Rect> landings_;
    /// The lifted connectors that do not come back.
    std::vector<Connector> cut_;
    std::set<Point> lifted_cells_;
    std::set<Point> cleared_words_;
    std::set<Point> taken_rows_;
    Disturbance found_;
};

}  // namespace

Result<Disturbance> disturbance_of(const Boxes& boxes, const Plan& plan,
                                   const std::vector<Connector>& bystanders) {
    return DisturbanceFinder(boxes, plan).run(bystanders);
}

}  // namespace hanji::diagram
