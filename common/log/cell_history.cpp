#include "common/log/cell_history.hpp"

#include <map>
#include <ranges>

#include "common/log/log_reader.hpp"

namespace hanji {
namespace {

constexpr std::size_t most_places_followed = 1000;

/// An entry that has changed the cell at one place, or has carried another cell there.
struct Event {
    CellChange change;
    bool is_change = false;
    std::optional<Point> came_from;
};

/// Where the cell that is at `place` after the entry was before it, if it has been carried.
std::optional<Point> origin_of(const Rearrangement* rearrangement, Point place) {
    if (rearrangement == nullptr) return std::nullopt;
    std::optional<Point> origin;
    for (const Stage& stage : std::views::reverse(rearrangement->stages)) {
        if (stage.writes.written_at(place) != nullptr) return std::nullopt;
        for (const Carry& carry : std::views::reverse(stage.carries)) {
            if (!carry.landing().contains(place)) continue;
            origin = place = carry.inverse().image(place);
            break;
        }
    }
    return origin;
}

const Cell* written_by(const Entry& entry, PlaneId plane, Point place) {
    const Cell* written = nullptr;
    entry.for_each_edit([&](PlaneId edited, const Diff& diff, const Rearrangement*) {
        if (edited == plane) written = diff.written_at(place);
    });
    return written;
}

Result<std::vector<Event>> events_at(Archive& archive, PlaneId plane, Point place, Seq last) {
    std::vector<Event> events;
    Size size = default_canvas_size;
    Cell blank = plane == main_plane ? Cell() : Cell::empty();
    Cell cell = blank;  // Off the canvas, it counts as blank.
    for (LogReader reader(archive, 0, place);;) {
        HANJI_ASSIGN(const Entry* entry, reader.next());
        if (entry == nullptr || entry->seq > last) return events;
        const bool was_on = Rect::of(size).contains(place);
        size = entry->diff.size.value_or(size);
        if (plane == main_plane) blank = entry->diff.blank.value_or(blank);
        const bool is_on = Rect::of(size).contains(place);

        const Cell* written = is_on ? written_by(*entry, plane, place) : nullptr;
        const Cell now = written != nullptr ? *written : was_on && is_on ? cell : blank;
        const bool is_change = now != cell && (was_on || is_on) && entry->effect != Effect::set_up;
        if (const auto origin = origin_of(entry->rearrangement_of(plane), place);
            is_change || origin)
            events.push_back({{entry->seq, entry->time, entry->author, now}, is_change, origin});
        cell = now;
    }
}

}  // namespace

Result<std::vector<CellChange>> cell_history(Archive& archive, PlaneId plane, Point place, Seq last,
                                             Whereabouts whereabouts) {
    // Newest first. An arrival is a change only if the cell came to look different on its way.
    std::vector<Event> trail;
    std::map<Point, std::vector<Event>> known;
    for (std::optional<Point> next = place; next;) {
        const Point at = *next;
        next.reset();
        if (!known.contains(at)) {
            HANJI_ASSIGN(known[at], events_at(archive, plane, at, last));
        }
        const bool follows =
            whereabouts == Whereabouts::followed && known.size() < most_places_followed;
        for (const Event& event : std::views::reverse(known[at])) {
            if (event.change.seq > last) continue;
            Event& added = trail.emplace_back(event);
            if (!follows) added.came_from.reset();
            next = added.came_from;
            last = event.change.seq - 1;
            if (next) break;
        }
    }
    std::vector<CellChange> changes;
    std::optional<Cell> before;
    for (const Event& event : std::views::reverse(trail)) {
        const bool counts =
            event.came_from ? before && *before != event.change.cell : event.is_change;
        if (counts) changes.push_back(event.change);
        before = event.change.cell;
    }
    return changes;
}

}  // namespace hanji
