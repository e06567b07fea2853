#include "common/log/edit_stats.hpp"

#include <algorithm>

#include "common/log/log_reader.hpp"
#include "common/text/names.hpp"

namespace hanji {
namespace {

int offset_in_tile(Point place) {
    return place.y % tile_side * tile_side + place.x % tile_side;
}

}  // namespace

Result<> EditStats::extend(Archive& archive, Seq last) {
    return for_each_entry(archive, seq_, last, [&](const Entry& entry) {
        add(entry);
        return Result<>();
    });
}

std::uint32_t EditStats::index_of(const std::string& author) {
    const auto [found, is_new] = author_indices_.try_emplace(person_key(author), authors_.size());
    if (is_new) authors_.push_back({author});
    return found->second;
}

void EditStats::add(const Entry& entry) {
    seq_ = entry.seq;
    const Diff& diff = entry.diff;
    if (entry.effect == Effect::set_up || entry.effect == Effect::note) return canvas_.apply(diff);
    const std::uint32_t author = index_of(entry.author);
    ++authors_[author].edits;
    ++edits_by_second_[std::chrono::floor<std::chrono::seconds>(entry.time)];
    if (!entry.rearrangement || entry.rearrangement->stages.empty())
        return add_in_place(diff, author);

    EditStats carried;
    carried.records_ = records_;
    Canvas moved = canvas_;
    Region landed;
    for (const Stage& stage : entry.rearrangement->stages) {
        carried.carry_authors(stage, EditStats(carried));
        const Canvas before = moved;
        for (const Carry& carry : stage.carries) {
            moved.resize((moved.bounds() | carry.landing()).size());
            apply_carry(carry, before, moved);
            add_to_region(landed, carry.landing());
        }
    }
    add_in_place(diff, author);
    // A cell that has arrived as it was keeps its author.
    for (const auto& [tile, mask] : landed) {
        if (!canvas_.tiles().contains(tile) ||
            (!records_.contains(tile) && !carried.records_.contains(tile)))
            continue;
        const TileMask on_canvas = mask & canvas_.cells_of(tile);
        std::vector<Record>& records = edit_cells(tile);
        (on_canvas - moved.tile(tile).differences(canvas_.tile(tile), on_canvas))
            .for_each([&, origin = tile_origin(tile)](Point place) {
                records[offset_in_tile(place)].author = carried.record_of(origin + place).author;
            });
    }
}

void EditStats::carry_authors(const Stage& stage, const EditStats& before) {
    for (const Carry& carry : stage.carries) {
        for_each_point(tiles_of(carry.landing()), [&](Point tile) {
            const Rect part = within_tile(carry.landing(), tile) + tile_origin(tile);
            const auto has_records = [&](Point which) { return before.records_.contains(which); };
            if (!records_.contains(tile) &&
                !any_point(tiles_of(carry.inverse().image(part)), has_records))
                return;
            std::vector<Record>& records = edit_cells(tile);
            for_each_point(part, [&](Point place) {
                records[offset_in_tile(place)].author =
                    before.record_of(carry.inverse().image(place)).author;
            });
        });
    }
}

void EditStats::add_in_place(const Diff& diff, std::uint32_t author) {
    if (!diff.size && diff.stencils.empty() && diff.fills.size() == 1 &&
        diff.fills[0].area.area() == 1) {
        const Point place = diff.fills[0].area.origin();
        if (canvas_.bounds().contains(place) && canvas_.at(place) != diff.fills[0].cell) {
            count(edit_cells(tile_of(place))[offset_in_tile(place)], author);
            ++authors_[author].cells_changed;
        }
        return canvas_.apply(diff);
    }

    Canvas before = canvas_;
    canvas_.apply(diff);
    Canvas after = canvas_;
    Region region;
    if (diff.size) {
        add_to_region(region, before.bounds());
        add_to_region(region, after.bounds());
        const Size both = (before.bounds() | after.bounds()).size();
        before.resize(both);
        after.resize(both);
    }
    diff.add_to(region);
    for (const auto& [tile, mask] : region) {
        if (!after.tiles().contains(tile)) continue;
        count(tile, before.tile(tile).differences(after.tile(tile), mask & after.cells_of(tile)),
              author);
    }
}

std::vector<EditStats::Record>& EditStats::edit_cells(Point tile) {
    Records& shared = records_[tile];
    if (!shared) shared = Records({Record{}});
    std::vector<Record>& records = shared.edit();
    records.resize(whole_tile.area(), Record(records.front()));
    return records;
}

void EditStats::count(Record& record, std::uint32_t author) {
    record = {record.changes + 1, author + 1};
    most_changes_ = std::max<std::uint64_t>(most_changes_, record.changes);
}

void EditStats::count(Point tile, const TileMask& changed, std::uint32_t author) {
    if (changed.empty()) return;
    authors_[author].cells_changed += changed.count();
    if (changed.full()) {
        for (Record& record :
             records_.try_emplace(tile, std::vector<Record>(1)).first->second.edit())
            count(record, author);
        return;
    }
    std::vector<Record>& records = edit_cells(tile);
    changed.for_each([&](Point place) { count(records[offset_in_tile(place)], author); });
}

EditStats::Record EditStats::record_of(Point place) const {
    const auto found = records_.find(tile_of(place));
    if (found == records_.end()) return {};
    return (*found->second)[found->second->size() == 1 ? 0 : offset_in_tile(place)];
}

std::uint64_t EditStats::total_changes() const {
    std::uint64_t total = 0;
    for (const Author& author : authors_) total += author.cells_changed;
    return total;
}

std::uint64_t EditStats::changes_of(Point place) const {
    return record_of(place).changes;
}

std::optional<std::size_t> EditStats::author_of(Point place) const {
    const Record record = record_of(place);
    return record.author > 0 ? std::optional(record.author - 1) : std::nullopt;
}

std::vector<EditStats::HotCell> EditStats::hottest(std::size_t count) const {
    const auto hotter = [](const HotCell& a, const HotCell& b) {
        return a.changes != b.changes ? a.changes > b.changes : a.place < b.place;
    };
    std::vector<HotCell> best;
    for (const auto& [tile, records] : records_) {
        // If a tile's cells all have the same record, only its first `count` can be in the result.
        const bool alike = records->size() == 1;
        for (int offset = 0; offset < whole_tile.area() && (!alike || std::cmp_less(offset, count));
             ++offset) {
            const HotCell cell{tile_origin(tile) + Point{offset % tile_side, offset / tile_side},
                               (*records)[alike ? 0 : offset].changes};
            if (cell.changes == 0 || count == 0 ||
                (best.size() == count && !hotter(cell, best.back())))
                continue;
            best.insert(std::ranges::upper_bound(best, cell, hotter), cell);
            if (best.size() > count) best.pop_back();
        }
    }
    return best;
}

}  // namespace hanji
