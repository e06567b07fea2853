#include <algorithm>

#include "common/diagram/links.hpp"
#include "common/text/unicode.hpp"

namespace hanji::diagram {
namespace {

using Hold = Terminal::Hold;

/// How far along its line a junction may slide.
constexpr int farthest_slide = 24;
constexpr int most_attempts = 6;

std::vector<Point> cells_along_arms(const Grid& grid, Point junction) {
    std::vector<Point> cells;
    for (const Way way : all_ways) {
        if (!grid.arms(junction).has(way)) continue;
        for (Point place = junction + way;
             grid.own_arms(place) == Ways::along(way) && grid.is_line(place + way) &&
             distance(place, junction) <= farthest_slide;
             place = place + way) {
            // Two junctions side by side are hard to read.
            if (place != junction + way || grid.arms(junction).is_straight())
                cells.push_back(place);
        }
    }
    return cells;
}

/// Whether the end points at nothing but its own box, so that it may as well come along with that.
bool points_at_nothing(const Grid& grid, const End& end, Rect own_box) {
    const Rect ahead = Rect::spanning(end.place, end.place + end.way).grown(1, 0);
    return end.kind == End::Kind::loose && !any_point(ahead, [&](Point place) {
               return !grid.is_blank(place) && !own_box.contains(place);
           });
}

/// The request with its ends slid along their walls, to where the old route comes in.
RouteRequest with_ends_held_back(RouteRequest request) {
    for (Terminal& terminal : request.terminals) {
        if (terminal.end.kind != End::Kind::wall) continue;
        const bool is_upright = axis_of(terminal.end.way) == Axis::down;
        const Point aside = is_upright ? Point{terminal.moved.x, 0} : Point{0, terminal.moved.y};
        terminal.moved = terminal.moved - aside;
        terminal.end.place = terminal.end.place - aside;
        terminal.has_slid = aside != Point{};
    }
    return request;
}

void draw_end(Sheet& sheet, const End& end, Point last, const Ink& ink) {
    const Grid grid = sheet.grid();
    if (end.head != 0) {
        sheet.put(end.is_head_in_wall ? end.place : last,
                  Cell(Glyph(head_like(end.head, end.way)), ink.pen));
    }
    if (end.kind == End::Kind::junction) {
        sheet.put(end.place, with_arms(grid, end.place, grid.arms(end.place) | back(end.way), ink));
    } else if (end.is_joined && !end.is_head_in_wall) {
        const Ways arms = wall_ways(end.box, end.place) | grid.own_arms(end.place) | back(end.way);
        sheet.put(end.place, with_arms(grid, end.place, arms, ink));
    }
}

void draw_route(Sheet& sheet, const Route& route, const Ink& ink) {
    const Grid grid = sheet.grid();
    const std::vector<Point>& path = route.path;
    struct Crossing {
        Point place;
        Cell under;
        bool is_wall;
    };
    std::vector<Crossing> crossings;
    const Boxes before = sheet.boxes();
    for (const Point place : path) {
        if (!grid.is_blank(place))
            crossings.push_back({place, grid.cell(place), before.is_wall(place)});
    }
    for (std::size_t index = 0; index < path.size(); ++index) {
        const Point place = path[index];
        const Way behind = index == 0 ? route.ends[0].way : way_between(place, path[index - 1]);
        const Way ahead =
            index + 1 == path.size() ? route.ends[1].way : way_between(place, path[index + 1]);
        sheet.put(place, grid.is_blank(place) ? ink.cell(Ways(behind) | ahead)
                                              : with_arms(grid, place, Ways::all(), ink));
    }
    draw_end(sheet, route.ends[0], path.front(), ink);
    draw_end(sheet, route.ends[1], path.back(), ink);
    // Where a crossing would read as a junction, the line goes under the other.
    for (const Crossing& crossing : crossings) {
        if (grid.arms(crossing.place).count() < 4 ||
            (!crossing.is_wall && is_fan(sheet.boxes(), crossing.place)))
            sheet.put(crossing.place, crossing.under);
    }
}

/// Whether each end at a wall is read as a part of the same line, and with the head that it has.
bool reads_as_meant(const Boxes& boxes, const Route& route, bool has_branches) {
    const auto is_wall = [](const End& end) { return end.kind == End::Kind::wall; };
    const auto* start = std::ranges::find_if(route.ends, is_wall);
    if (start == route.ends.end()) return true;
    const auto read = connector_from(boxes, start->place, back(start->way));
    if (!read) return false;
    const bool is_direct = !has_branches && std::ranges::all_of(route.ends, is_wall);
    const auto parts = is_direct ? std::vector{*read} : network_of(boxes, *read);
    return std::ranges::all_of(route.ends, [&](const End& meant) {
        const auto is_it = [&](const End& end) {
            return end.place == meant.place && end.box == meant.box &&
                   (end.head != 0) == (meant.head != 0);
        };
        return meant.kind == End::Kind::loose ||
               std::ranges::any_of(parts, [&](const Connector& part) {
                   return std::ranges::any_of(part.ends, is_it);
               });
    });
}

/// One try at laying some links in a given order.
class Attempt {
public:
    struct Job {
        const Link* link;
        bool is_careful = false;
        bool is_roomy = false;
        std::vector<Route> routes;
    };

    Attempt(Sheet& sheet, std::vector<Job>& jobs)
        : sheet_(sheet), grid_(sheet.grid()), jobs_(jobs) {}

    /// On failure, `culprit` is the job to try differently.
    Result<> run() {
        for (Job& job : jobs_) job.routes.clear();
        // Those that only stretch come first, so that the others go around them.
        for (Job& job : jobs_) {
            if (job.is_careful || job.is_roomy) HANJI_TRY(route(job));
            if (job.routes.empty()) stretch(job);
        }
        for (Job& job : jobs_) {
            if (job.routes.empty()) HANJI_TRY(route(job));
        }
        for (Job& job : jobs_) HANJI_TRY(place_labels(job));
        for (Job& job : jobs_) HANJI_TRY(read_back(job));
        return {};
    }

    Job* culprit = nullptr;

private:
    RouteRequest request_for(const Job& job) const {
        const Link& link = *job.link;
        RouteRequest request{{link.terminals[0], link.terminals[1]},
                             link.old_corners,
                             link.old_path,
                             link.old_crossings,
                             link.detour};
        request.canvas = sheet_.size();
        request.reach = sheet_.reach();
        request.is_careful = job.is_careful;
        request.is_roomy = job.is_roomy;
        for (Terminal& terminal : request.terminals) {
            const bool may_let_go = terminal.end.kind == End::Kind::wall && job.is_careful;
            if (may_let_go && terminal.hold != Hold::fixed) terminal.hold = Hold::none;
        }
        for (const Job& other : jobs_) {
            if (&other == &job || !other.routes.empty()) continue;
            for (const Terminal& terminal : other.link->terminals) {
                const Point out = step(back(terminal.end.way));
                for (int away = 1; away <= 2 && terminal.hold != Hold::none; ++away)
                    request.reserved.push_back(terminal.end.place + out * away);
            }
        }
        return request;
    }

    /// The request with its loose end moved as far as the other has, if nothing holds it.
    std::optional<RouteRequest> with_loose_end_along(RouteRequest request) const {
        for (const std::size_t side : {0, 1}) {
            Terminal& terminal = request.terminals[side];
            const Terminal& other = request.terminals[1 - side];
            const Point by = other.moved;
            if (by == Point{} || terminal.moved != Point{} ||
                !points_at_nothing(grid_, terminal.end, other.end.box))
                continue;
            terminal.moved = by;
            terminal.end.place = terminal.end.place + by;
            return request;
        }
        return std::nullopt;
    }

    void keep(Job& job, Route route) {
        draw_route(sheet_, route, job.link->ink);
        job.routes.push_back(std::move(route));
    }

    void stretch(Job& job) {
        if (job.link->terminals.size() > 2) return;
        const Boxes boxes = sheet_.boxes();
        const RouteRequest request = request_for(job);
        auto found = stretch_route(boxes, request);
        if (const auto along = with_loose_end_along(request); along && !found)
            found = stretch_route(boxes, *along);
        if (!found) found = stretch_route(boxes, with_ends_held_back(request));
        if (found) keep(job, *std::move(found));
    }

    std::optional<Route> search(RouteRequest request) const {
        for (Terminal& terminal : request.terminals) {
            if (terminal.end.kind == End::Kind::junction && terminal.hold != Hold::none)
                terminal.alternatives = cells_along_arms(grid_, terminal.end.place);
        }
        const Boxes boxes = sheet_.boxes();
        auto found = find_route(boxes, request);
        if (const auto along = with_loose_end_along(request); along && !found)
            found = find_route(boxes, *along);
        return found;
    }

    /// A branch that has no room to join its fan gets a line of its own, if that says the same.
    std::optional<Route> search_apart(RouteRequest request,
                                      const std::vector<Terminal>& terminals) const {
        const bool has_head = request.terminals[1].end.head != 0;
        const auto is_opposite = [&](const Terminal& it) { return (it.end.head != 0) != has_head; };
        const auto root = std::ranges::find_if(terminals, is_opposite);
        if (std::ranges::count_if(terminals, is_opposite) > 1) return std::nullopt;
        request.terminals[0] = root != terminals.end() ? *root : terminals.front();
        request.terminals[0].hold = Hold::none;
        return request.terminals[0].end.kind == End::Kind::wall ? search(request) : std::nullopt;
    }

    Result<> route(Job& job) {
        const std::vector<Terminal>& terminals = job.link->terminals;
        RouteRequest request = request_for(job);
        for (std::size_t next = 1; next < terminals.size(); ++next) {
            request.terminals[1] = terminals[next];
            auto found = search(request);
            if (!found && next > 1) found = search_apart(request, terminals);
            if (!found) return fail_job(job, "there is no way for");
            Terminal& trunk = request.terminals[0];
            if (next == 1) trunk = {{End::Kind::junction, found->path[found->path.size() / 2]}};
            for (std::size_t index = 1; index + 1 < found->path.size(); ++index) {
                if (grid_.is_blank(found->path[index]))
                    trunk.alternatives.push_back(found->path[index]);
            }
            keep(job, *std::move(found));
        }
        return {};
    }

    bool place(const Job& job, const Label& label) {
        std::vector<Point> path;
        for (const Route& route : job.routes)
            path.insert(path.end(), route.path.begin(), route.path.end());
        // It keeps its share of the way from one end to the other.
        const std::vector<Point>& old = job.link->old_path;
        std::size_t index = (job.routes[0].path.size() - 1) / 2;
        if (!label.rows.empty() && old.size() > 1) {
            const std::size_t nearest = job.link->old_index_near(label.area().centre());
            index = nearest * (path.size() - 1) / (old.size() - 1);
        }
        const auto found = place_label(sheet_.boxes(), label, path, path[index], sheet_.reach());
        if (!found) return false;
        sheet_.erase(found->gap);
        sheet_.paste(label.cells, found->origin, /*solid=*/false);
        for (const Rect row : label.rows)
            sheet_.note({row, row.origin() - label.area().origin() + found->origin});
        return true;
    }

    Result<> place_labels(Job& job) {
        for (const Label& label : job.link->labels) {
            if (place(job, label)) continue;
            job.is_roomy = true;
            return fail_job(
                job, fmt::format("there is no room for {} on", quoted_excerpt(label.text())));
        }
        for (const Label& label : job.link->standing_labels) {
            const auto is_near = [&](const Route& route) { return is_beside(label, route.path); };
            if (std::ranges::any_of(job.routes, is_near) ||
                job.routes[0].path == job.link->old_path)
                continue;
            for (const Rect row : label.rows) sheet_.erase(row);
            if (!place(job, label))
                sheet_.paste(label.cells, label.area().origin(), /*solid=*/false);
        }
        return {};
    }

    Result<> read_back(Job& job) {
        const Boxes boxes = sheet_.boxes();
        for (const Route& route : job.routes) {
            if (reads_as_meant(boxes, route, job.routes.size() > 1)) continue;
            job.is_careful = true;
            return fail_job(job, "there is no clear way for");
        }
        return {};
    }

    Result<> fail_job(Job& job, std::string_view what) {
        culprit = &job;
        const auto& terminals = job.link->terminals;
        const Point from = terminals.front().end.place;
        const Point to = terminals.back().end.place;
        return fail("{} the connector from {},{} to {},{}", what, from.x + 1, from.y + 1, to.x + 1,
                    to.y + 1);
    }

    Sheet& sheet_;
    Grid grid_;
    std::vector<Job>& jobs_;
};

}  // namespace

Result<> lay(Sheet& sheet, const std::vector<Link>& links) {
    std::vector<Attempt::Job> jobs;
    for (const Link& link : links) jobs.push_back({&link});
    // Short lines go first, since they have the fewest routes to choose from.
    std::ranges::stable_sort(jobs, {}, [](const Attempt::Job& job) {
        return distance(job.link->terminals[0].end.place, job.link->terminals[1].end.place);
    });
    const Sheet start = sheet;
    std::optional<Error> first_error;
    for (int count = 0; count < most_attempts; ++count) {
        const auto state_of = [](const Attempt::Job& job) {
            return std::tuple(job.link, job.is_careful, job.is_roomy);
        };
        const auto first_job = jobs.empty() ? std::nullopt : std::optional(state_of(jobs.front()));
        Attempt attempt(sheet, jobs);
        const auto laid = attempt.run();
        if (laid) return {};
        first_error = first_error.value_or(laid.error());
        // Whichever has failed goes first next time.
        if (!attempt.culprit->is_roomy) attempt.culprit->is_careful = true;
        const auto culprit = jobs.begin() + (attempt.culprit - jobs.data());
        std::rotate(jobs.begin(), culprit, culprit + 1);
        if (state_of(jobs.front()) == first_job) break;
        sheet = start;
    }
    return fail(*first_error);
}

}  // namespace hanji::diagram
