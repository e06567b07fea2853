#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include <boost/container/flat_map.hpp>

#include "common/log/archive.hpp"
#include "common/log/plane_stats.hpp"

namespace hanji {

/// Who has changed what in a room, and how often. It can follow a growing log, and copies share
/// their memory.
class EditStats {
public:
    struct Author {
        std::string name;
        /// Entries that write, undo or redo.
        std::uint64_t edits = 0;
        std::uint64_t cells_changed = 0;
    };

    using Activity = boost::container::flat_map<std::chrono::sys_seconds, std::uint64_t>;

    EditStats() = default;
    /// Restores stored statistics. Every author that `planes` refer to must be in `authors`.
    EditStats(Seq seq, Artwork artwork, std::vector<Author> authors, Activity activity,
              std::map<PlaneId, PlaneStats> planes);

    /// Reads on, up to entry `last`. If it is empty, it starts from the archive's statistics.
    Result<> extend(Archive& archive, Seq last);

    Seq seq() const { return seq_; }
    const Artwork& artwork() const { return artwork_; }
    /// In the order of their first edits.
    const std::vector<Author>& authors() const { return authors_; }
    const Activity& edits_by_second() const { return edits_by_second_; }
    const std::map<PlaneId, PlaneStats>& planes() const { return planes_; }

    std::uint64_t total_changes() const;
    /// The most that any cell has had.
    std::uint64_t most_changes() const;
    /// Most changed first, and otherwise in reading order.
    std::vector<HotCell> hottest(std::size_t count) const;

    // These two are of the layer that shows there, in that frame or else in the first.
    std::uint64_t changes_of(Point place, std::optional<FrameId> frame = {}) const;
    /// Who has changed the cell last, as an index into authors().
    std::optional<std::size_t> author_of(Point place, std::optional<FrameId> frame = {}) const;

private:
    void add(const Entry& entry);
    std::uint32_t index_of(const std::string& author);
    const PlaneStats& shown_at(Point place, std::optional<FrameId> frame) const;

    Seq seq_ = 0;
    Artwork artwork_;
    std::map<PlaneId, PlaneStats> planes_{{main_plane, PlaneStats()}};
    std::vector<Author> authors_;
    std::unordered_map<std::string, std::uint32_t> author_indices_;
    std::uint32_t last_author_ = 0;
    Activity edits_by_second_;
};

}  // namespace hanji
