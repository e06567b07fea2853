#include "common/log/cell_history.hpp"

#include "common/log/log_reader.hpp"

namespace hanji {

Result<std::vector<CellChange>> cell_history(Archive& archive, Point place, Seq last) {
    std::vector<CellChange> changes;
    Size size = default_canvas_size;
    Cell blank;
    Cell cell;  // Off the canvas, it counts as blank.
    for (LogReader reader(archive, 0, place);;) {
        HANJI_ASSIGN(const Entry* entry, reader.next());
        if (entry == nullptr || entry->seq > last) return changes;
        const bool was_on = Rect::of(size).contains(place);
        size = entry->diff.size.value_or(size);
        blank = entry->diff.blank.value_or(blank);
        const bool is_on = Rect::of(size).contains(place);

        const Cell* written = is_on ? entry->diff.written_at(place) : nullptr;
        const Cell now = written != nullptr ? *written : was_on && is_on ? cell : blank;
        if (now != cell && (was_on || is_on) && entry->effect != Effect::set_up) {
            changes.push_back({entry->seq, entry->time, entry->author, now});
        }
        cell = now;
    }
}

}  // namespace hanji
