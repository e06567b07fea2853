#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "common/log/archive.hpp"

namespace hanji {

/// Who has changed what in a room, and how often. Changes count in place, and authors go
/// along with cells that are moved. It can follow a growing log, and copies share their memory.
class EditStats {
public:
    struct Author {
        std::string name;
        /// Entries that write, undo or redo.
        std::uint64_t edits = 0;
        std::uint64_t cells_changed = 0;
    };
    struct HotCell {
        Point place;
        std::uint64_t changes = 0;
    };

    /// Reads on, up to entry `last`.
    Result<> extend(Archive& archive, Seq last);

    Seq seq() const { return seq_; }
    const Canvas& canvas() const { return canvas_; }
    /// In the order of their first edits.
    const std::vector<Author>& authors() const { return authors_; }
    const std::map<std::chrono::sys_seconds, std::uint64_t>& edits_by_second() const {
        return edits_by_second_;
    }

    std::uint64_t total_changes() const;
    std::uint64_t changes_of(Point place) const;
    /// The most that any cell has had.
    std::uint64_t most_changes() const { return most_changes_; }
    /// Who has changed the cell last, as an index into authors().
    std::optional<std::size_t> author_of(Point place) const;
    /// Most changed first, and otherwise in reading order.
    std::vector<HotCell> hottest(std::size_t count) const;

private:
    struct Record {
        std::uint32_t changes = 0;
        /// An index into authors(), plus 1. 0 is nobody.
        std::uint32_t author = 0;
    };
    /// One record for the whole tile, or one for each of its cells.
    using Records = CopyOnWrite<std::vector<Record>>;

    void add(const Entry& entry);
    std::uint32_t index_of(const std::string& author);
    void count(Point tile, const TileMask& changed, std::uint32_t author);
    void count(Record& record, std::uint32_t author);
    void add_in_place(const Diff& diff, std::uint32_t author);
    /// Gives carried cells the authors that they had in `before`.
    void carry_authors(const Stage& stage, const EditStats& before);
    std::vector<Record>& edit_cells(Point tile);
    Record record_of(Point place) const;

    Seq seq_ = 0;
    Canvas canvas_;
    std::vector<Author> authors_;
    std::unordered_map<std::string, std::uint32_t> author_indices_;
    std::map<std::chrono::sys_seconds, std::uint64_t> edits_by_second_;
    std::map<Point, Records> records_;
    std::uint64_t most_changes_ = 0;
};

}  // namespace hanji
