#pragma once

#include <map>
#include <vector>

#include "common/drawing/edit.hpp"

namespace hanji {

struct HotCell {
    Point place;
    std::uint64_t changes = 0;
};

/// How often each cell of one plane has changed, and by whom last. Changes count in place, and
/// authors go along with cells that are moved. Copies share their memory.
class PlaneStats {
public:
    struct Record {
        std::uint32_t changes = 0;
        /// The author, plus 1. 0 is nobody.
        std::uint32_t author = 0;

        friend bool operator==(Record, Record) = default;
    };
    /// One record for the whole tile, or one for each of its cells.
    using Records = CopyOnWrite<std::vector<Record>>;

    explicit PlaneStats(Canvas canvas = Canvas(), std::uint64_t total_changes = 0)
        : canvas_(std::move(canvas)), total_changes_(total_changes) {}
    void set_records(Point tile, std::vector<Record> records);
    const Canvas& canvas() const { return canvas_; }
    const std::map<Point, Records>& records() const { return records_; }

    void add(const Diff& diff, const Rearrangement* rearrangement, std::uint32_t author);
    /// These two count no change.
    void set_up(const Diff& diff) { canvas_.apply(diff); }
    void resize(Size size) { canvas_.resize(size); }

    std::uint64_t total_changes() const { return total_changes_; }
    std::uint64_t changes_of(Point place) const { return record_of(place).changes; }
    std::uint64_t most_changes() const { return most_changes_; }
    std::optional<std::size_t> author_of(Point place) const;
    /// Merges its cells into `best`, which keeps the `count` most changed places, highest first.
    void add_hottest(std::size_t count, std::vector<HotCell>& best) const;

private:
    void count(Point tile, const TileMask& changed, std::uint32_t author);
    void count(Record& record, std::uint32_t author);
    void add_in_place(const Diff& diff, std::uint32_t author);
    /// Gives carried cells the authors that they had in `before`.
    void carry_authors(const Stage& stage, const PlaneStats& before);
    std::vector<Record>& edit_cells(Point tile);
    std::span<const Record> records_of(Point tile) const;
    Record record_of(Point place) const;

    Canvas canvas_;
    std::map<Point, Records> records_;
    std::uint64_t total_changes_ = 0;
    std::uint64_t most_changes_ = 0;
};

}  // namespace hanji
