#include "common/log/plane_stats.hpp"

#include <algorithm>

#include "common/base/allocation_watch.hpp"

namespace hanji {
namespace {

int offset_in_tile(Point place) {
    return place.y % tile_side * tile_side + place.x % tile_side;
}

PlaneStats::Record record_in(std::span<const PlaneStats::Record> records, Point place) {
    return records[records.size() == 1 ? 0 : offset_in_tile(place)];
}

}  // namespace

void PlaneStats::set_records(Point tile, std::vector<Record> records) {
    AllocationWatch::announce(records.size() * sizeof(Record));
    for (const Record record : records)
        most_changes_ = std::max<std::uint64_t>(most_changes_, record.changes);
    records_[tile] = Records(std::move(records));
}

void PlaneStats::add(const Diff& diff, const Rearrangement* rearrangement, std::uint32_t author) {
    if (rearrangement == nullptr || rearrangement->stages.empty())
        return add_in_place(diff, author);

    PlaneStats carried;
    carried.records_ = records_;
    Canvas moved = canvas_;
    Region landed;
    for (const Stage& stage : rearrangement->stages) {
        carried.carry_authors(stage, PlaneStats(carried));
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
        const std::span<const Record> arrived = carried.records_of(tile);
        (on_canvas - moved.tile(tile).differences(canvas_.tile(tile), on_canvas))
            .for_each([&](Point place) {
                records[offset_in_tile(place)].author = record_in(arrived, place).author;
            });
    }
}

void PlaneStats::carry_authors(const Stage& stage, const PlaneStats& before) {
    for (const Carry& carry : stage.carries) {
        for_each_point(tiles_of(carry.landing()), [&](Point tile) {
            const Rect part = within_tile(carry.landing(), tile) + tile_origin(tile);
            const Rect source = carry.inverse().image(part);
            const auto has_records = [&](Point which) { return before.records_.contains(which); };
            if (!records_.contains(tile) && !any_point(tiles_of(source), has_records)) return;
            std::vector<Record>& records = edit_cells(tile);
            for_each_point(tiles_of(source), [&](Point which) {
                const std::span<const Record> from = before.records_of(which);
                for_each_point(within_tile(source, which) + tile_origin(which), [&](Point place) {
                    records[offset_in_tile(carry.image(place))].author =
                        record_in(from, place).author;
                });
            });
        });
    }
}

void PlaneStats::add_in_place(const Diff& diff, std::uint32_t author) {
    if (!diff.size && diff.stencils.empty() && diff.fills.size() == 1 &&
        diff.fills[0].area.area() == 1) {
        const Point place = diff.fills[0].area.origin();
        if (canvas_.bounds().contains(place) && canvas_.at(place) != diff.fills[0].cell) {
            count(edit_cells(tile_of(place))[offset_in_tile(place)], author);
            ++total_changes_;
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

std::vector<PlaneStats::Record>& PlaneStats::edit_cells(Point tile) {
    Records& shared = records_[tile];
    if (!shared) shared = Records({Record{}});
    if (shared.is_shared() || shared->size() == 1)
        AllocationWatch::announce(whole_tile.area() * sizeof(Record));
    std::vector<Record>& records = shared.edit();
    records.resize(whole_tile.area(), Record(records.front()));
    return records;
}

void PlaneStats::count(Record& record, std::uint32_t author) {
    record = {record.changes + 1, author + 1};
    most_changes_ = std::max<std::uint64_t>(most_changes_, record.changes);
}

void PlaneStats::count(Point tile, const TileMask& changed, std::uint32_t author) {
    if (changed.empty()) return;
    total_changes_ += changed.count();
    if (changed.full()) {
        for (Record& record :
             records_.try_emplace(tile, std::vector<Record>(1)).first->second.edit())
            count(record, author);
        return;
    }
    std::vector<Record>& records = edit_cells(tile);
    changed.for_each([&](Point place) { count(records[offset_in_tile(place)], author); });
}

std::span<const PlaneStats::Record> PlaneStats::records_of(Point tile) const {
    static constexpr Record untouched;
    const auto found = records_.find(tile);
    return found != records_.end() ? std::span<const Record>(*found->second)
                                   : std::span(&untouched, 1);
}

PlaneStats::Record PlaneStats::record_of(Point place) const {
    return record_in(records_of(tile_of(place)), place);
}

std::optional<std::size_t> PlaneStats::author_of(Point place) const {
    const Record record = record_of(place);
    return record.author > 0 ? std::optional(record.author - 1) : std::nullopt;
}

void PlaneStats::add_hottest(std::size_t count, std::vector<HotCell>& best) const {
    const auto hotter = [](const HotCell& a, const HotCell& b) {
        return a.changes != b.changes ? a.changes > b.changes : a.place < b.place;
    };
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
            const auto same = std::ranges::find(best, cell.place, &HotCell::place);
            if (same != best.end() && !hotter(cell, *same)) continue;
            if (same != best.end()) best.erase(same);
            best.insert(std::ranges::upper_bound(best, cell, hotter), cell);
            if (best.size() > count) best.pop_back();
        }
    }
}

}  // namespace hanji
