#pragma once

#include "common/artwork/artwork.hpp"
#include "server/history/setting_writes.hpp"
#include "server/history/writes.hpp"

namespace hanji::server {

/// All that has left the undo window.
struct RoomBase {
    /// Its `seq` is that of the whole.
    Base main;
    std::map<PlaneId, Base> others;
    SettingValues settings;
};

/// The undo window of a whole room: the writes of each plane, and of the settings. The main plane
/// has a record for every entry, and decides the size. Any other has only its own entries.
class RoomWrites {
public:
    /// The cells of each plane that may have changed.
    using Regions = std::map<PlaneId, Region>;

    explicit RoomWrites(RoomBase base = {});

    RoomBase base() const;
    Seq base_seq() const { return main_.base().seq; }
    Seq newest() const { return main_.newest(); }
    std::size_t weight() const;

    Writes& main() { return main_; }
    const Writes& main() const { return main_; }
    const std::map<PlaneId, Writes>& others() const { return others_; }
    /// Null if nothing has been written there.
    const Writes* find(PlaneId plane) const;
    SettingValues settings() const { return settings_.values(); }

    /// The setting by which one of the entries has added a layer or a frame that later entries have
    /// drawn on. Their work counts even while it is erased or merged away, since that can be
    /// undone.
    std::optional<SettingKey> addition_in_use(std::span<const Seq> entries) const;

    // These are as those of Writes.
    void append(const Entry& entry, Seq previous);
    void append_empty() { main_.append_empty(); }
    void clear_newest();
    void drop_newest();
    void fold_oldest();
    /// Replaces the base of a window that holds no writes, by the entry that sets the room up.
    void start_from(const Entry& entry);

    /// The plane's writes, with a record for the newest entry, to add stages to.
    Writes& open_newest(PlaneId plane);

    /// Switches those entries, which must be in order. Returns whether they have written settings.
    bool set_live(std::span<const Seq> entries, bool live, Regions* regions);

private:
    /// The plane's writes, which are about to get the newest entry.
    Writes& writes_for_newest(PlaneId plane);

    Writes main_;
    std::map<PlaneId, Writes> others_;
    /// Which of those have a record for an entry.
    std::multimap<Seq, PlaneId> planes_by_entry_;
    SettingWrites settings_;
};

}  // namespace hanji::server
