#include "server/history/room_writes.hpp"

#include "common/artwork/overlaying.hpp"
#include "common/base/allocation_watch.hpp"
#include "server/history/memory_needs.hpp"

namespace hanji::server {

RoomWrites::RoomWrites(RoomBase base)
    : main_(std::move(base.main)), settings_(std::move(base.settings)) {
    for (auto& [id, plane] : base.others) others_.emplace(id, Writes::sparse(std::move(plane)));
}

RoomBase RoomWrites::base() const {
    RoomBase base{main_.base(), {}, settings_.base()};
    for (const auto& [id, writes] : others_) base.others.emplace(id, writes.base());
    return base;
}

std::size_t RoomWrites::weight() const {
    std::size_t bytes = main_.weight() + settings_.weight();
    for (const auto& [id, writes] : others_) bytes += writes.weight();
    return bytes;
}

const Writes* RoomWrites::find(PlaneId plane) const {
    if (plane == main_plane) return &main_;
    const auto found = others_.find(plane);
    return found != others_.end() ? &found->second : nullptr;
}

std::optional<SettingKey> RoomWrites::addition_in_use(std::span<const Seq> entries) const {
    for (const Seq seq : entries) {
        for (const Setting& setting : settings_.written_by(seq)) {
            if (!is_addition(setting)) continue;
            const auto uses = [&](PlaneId id, const Writes& writes) {
                return (is_of_layer(setting.key, id) || is_of_frame(setting.key, id)) &&
                       writes.has_drawing_after(seq);
            };
            if (uses(main_plane, main_) ||
                std::ranges::any_of(others_, [&](auto& it) { return uses(it.first, it.second); }))
                return setting.key;
        }
    }
    return std::nullopt;
}

Writes& RoomWrites::writes_for_newest(PlaneId plane) {
    auto found = others_.find(plane);
    if (found == others_.end()) {
        const Base nothing{UncroppedCanvas::of(Canvas({1, 1}, Cell::empty()))};
        found = others_.emplace(plane, Writes::sparse(nothing)).first;
    }
    planes_by_entry_.emplace(newest(), plane);
    found->second.skip_to(newest());
    return found->second;
}

Writes& RoomWrites::open_newest(PlaneId plane) {
    if (plane == main_plane) return main_;
    const auto found = others_.find(plane);
    if (found != others_.end() && found->second.newest() == newest()) return found->second;
    Writes& writes = writes_for_newest(plane);
    writes.append_empty();
    return writes;
}

void RoomWrites::append(const Entry& entry, Seq previous) {
    AllocationWatch::announce(bytes_per_entry);
    if (!entry.change) return main_.append(entry, entry.diff, entry.rearrangement.get(), previous);
    static const PlaneEdit none;
    const PlaneEdit* main = entry.change->edit_of(main_plane);
    if (main == nullptr) main = &none;
    main_.append(entry, main->diff, main->rearrangement.get(), previous);

    const bool is_write = entry.effect == Effect::write;
    for (const auto& [plane, diff, rearrangement] : entry.change->edits) {
        if (plane != main_plane && (is_write || rearrangement))
            writes_for_newest(plane).append(entry, diff, rearrangement.get(), 0);
    }
    if (is_write) settings_.add(newest(), entry.change->settings);
}

void RoomWrites::clear_newest() {
    main_.clear_newest();
    for (auto at = planes_by_entry_.lower_bound(newest()); at != planes_by_entry_.end(); ++at)
        others_.at(at->second).clear_newest();
}

void RoomWrites::drop_newest() {
    const auto first = planes_by_entry_.lower_bound(newest());
    for (auto at = first; at != planes_by_entry_.end(); ++at) others_.at(at->second).drop_newest();
    planes_by_entry_.erase(first, planes_by_entry_.end());
    main_.drop_newest();
}

bool RoomWrites::set_live(std::span<const Seq> entries, bool live, Regions* regions) {
    const auto region_of = [&](PlaneId id) {
        return regions != nullptr ? &(*regions)[id] : nullptr;
    };
    main_.set_live(entries, live, region_of(main_plane));

    std::map<PlaneId, std::vector<Seq>> entries_by_plane;
    bool has_settings = false;
    for (const Seq seq : entries) {
        has_settings = settings_.set_live(seq, live) || has_settings;
        for (auto [at, end] = planes_by_entry_.equal_range(seq); at != end; ++at)
            entries_by_plane[at->second].push_back(seq);
    }
    for (const auto& [id, own] : entries_by_plane)
        others_.at(id).set_live(own, live, region_of(id));
    return has_settings;
}

void RoomWrites::fold_oldest() {
    main_.fold_oldest();
    settings_.fold(base_seq());
    while (!planes_by_entry_.empty() && planes_by_entry_.begin()->first == base_seq()) {
        const auto plane =
            others_.find(planes_by_entry_.extract(planes_by_entry_.begin()).mapped());
        Writes& writes = plane->second;
        writes.fold_oldest();
        if (writes.base().seq == writes.newest() && is_blank(writes.base().cells))
            others_.erase(plane);
    }
}

void RoomWrites::start_from(const Entry& entry) {
    Artwork artwork;
    artwork.apply(entry.diff, entry.change.get());
    const Seq seq = newest() + 1;
    RoomBase base{{UncroppedCanvas::of(artwork.plane(main_plane)), seq}, {}, artwork.settings()};
    for (const auto& [id, plane] : artwork.stored_planes()) {
        if (id != main_plane) base.others[id] = {UncroppedCanvas::of(plane), seq};
    }
    *this = RoomWrites(std::move(base));
}

}  // namespace hanji::server
