#include "common/artwork/artwork.hpp"

#include <ranges>

#include <xxhash.h>

#include "common/artwork/overlaying.hpp"

namespace hanji {
namespace {

const Cell& blank_of(PlaneId id, const Canvas& main) {
    static const Cell empty = Cell::empty();
    return id == main_plane ? main.blank() : empty;
}

}  // namespace

Result<Artwork> Artwork::make(Size size, const Structure& structure, const Planes& planes,
                              const Properties& properties) {
    HANJI_TRY(structure.check(size));
    const auto main = planes.find(main_plane);
    const bool has_blank = main != planes.end() && !main->second.blank().is_empty();
    Artwork artwork(Canvas(size, has_blank ? main->second.blank() : Cell()));

    SettingValues settings;
    store(structure, settings);
    store(properties, settings);
    ArtworkChange change{difference({}, settings)};
    for (const auto& [id, cells] : planes) {
        Canvas plane = with_blank(cells, blank_of(id, artwork.canvas_));
        plane.resize(size);
        change.edits.push_back({id, difference(artwork.plane(id), plane)});
    }
    artwork.carry_out(std::move(change));
    return artwork;
}

Result<Artwork> Artwork::restore(Canvas canvas, SettingValues settings, Planes planes) {
    Artwork artwork(std::move(canvas));
    artwork.describe(std::move(settings));
    if (artwork.can_be_plain()) return artwork;
    for (const auto& [id, plane] : planes) {
        if (!artwork.structure().has(id) || plane.size() != artwork.size())
            return fail("a layer's cells do not belong to the picture");
    }
    artwork.planes_ = CopyOnWrite(std::move(planes));
    return artwork;
}

const Artwork::Description& Artwork::described() const {
    static const Description plain;
    return description_ ? *description_ : plain;
}

const Artwork::Planes& Artwork::stored_planes() const {
    static const Planes none;
    return planes_ ? *planes_ : none;
}

bool Artwork::can_be_plain() const {
    const auto& [layers, frames] = structure();
    return layers.size() == 1 && frames.size() == 1 && structure().has(main_plane) &&
           layers.front().is_exported() && !properties().palette;
}

void Artwork::describe(SettingValues settings) {
    Description description{std::move(settings)};
    description.structure = structure_of(description.settings);
    description.properties = properties_of(description.settings);
    // A damaged log may leave no layer or no frame, and every viewer relies on having one.
    if (description.structure.layers.empty()) description.structure.layers.emplace_back();
    if (description.structure.frames.empty()) description.structure.frames.emplace_back();
    description_ = CopyOnWrite(std::move(description));
}

Canvas Artwork::plane(PlaneId id) const {
    if (is_plain() && id == main_plane) return canvas_;
    const auto found = stored_planes().find(id);
    return found != stored_planes().end() ? found->second : Canvas(size(), blank_of(id, canvas_));
}

Tile Artwork::flattened_tile(FrameId frame, Point which, const TileMask& mask) const {
    Tile cells(canvas_.blank());
    for (const Layer& layer : structure().layers) {
        const auto found = planes_->find({layer.id, frame});
        if (found == planes_->end() || !layer.is_exported()) continue;
        const Canvas& plane = found->second;
        if (found->first == main_plane && &layer == structure().layers.data()) {
            cells = plane.tile(which);
        } else {
            lay_over(plane.tile(which), plane.blank(), mask, cells);
        }
    }
    return cells;
}

Canvas Artwork::flattened_by_number(FrameId frame) const {
    if (is_plain()) return canvas_;
    Canvas flat(size(), canvas_.blank());
    for_each_point(flat.tiles(), [&](Point which) {
        const TileMask mask = flat.cells_of(which);
        flat.apply(Stencil{which, mask, flattened_tile(frame, which, mask)});
    });
    return flat;
}

Canvas Artwork::in_own_colours(const Canvas& cells) const {
    const auto& palette = properties().palette;
    if (!palette) return cells;
    return cells.transformed([&](const Cell& cell) { return in_palette(cell, *palette); });
}

Canvas Artwork::flattened(FrameId frame) const {
    if (frame == structure().frames.front().id) return canvas_;
    return in_own_colours(flattened_by_number(frame));
}

void Artwork::change_planes(const ArtworkChange& change) {
    if (!planes_) planes_ = CopyOnWrite(Planes{{main_plane, canvas_}});
    Planes& planes = planes_.edit();
    if (!change.settings.empty()) {
        SettingValues values = settings();
        for (const Setting& setting : change.settings) hanji::apply(setting, values);
        describe(std::move(values));
        std::erase_if(planes, [&](const auto& plane) { return !structure().has(plane.first); });
    }
    const Size new_size = change.size_after(size());
    for (const auto& [id, diff, rearrangement] : change.edits) {
        if (!structure().has(id)) continue;
        Canvas& plane = planes.try_emplace(id, size(), blank_of(id, canvas_)).first->second;
        if (id != main_plane) plane.resize(new_size);
        plane.apply(diff);
    }
    if (new_size == size()) return;
    for (auto& [id, plane] : planes) plane.resize(new_size);
}

void Artwork::apply(const Diff& diff, const ArtworkChange* change) {
    if (change != nullptr) change_planes(*change);
    canvas_.apply(diff);
    if (is_plain()) return;
    // The planes of a sound log have this size already.
    if (diff.size || (!planes_->empty() && planes_->begin()->second.size() != size())) {
        for (auto& [id, plane] : planes_.edit()) plane.resize(size());
    }
    if (can_be_plain()) planes_ = {};
}

// Like the diff of a plain picture, the result has every cell that was written, changed or not.
Diff Artwork::flattened_writes(const ArtworkChange& change) const {
    const FrameId first = structure().frames.front().id;
    Region written;
    for (const auto& [id, diff, rearrangement] : change.edits) {
        const Layer* layer = structure().layer(id.layer);
        if (id.frame == first && layer != nullptr && layer->is_exported()) diff.add_to(written);
    }
    const auto& palette = properties().palette;
    DiffBuilder writes;
    for (auto& [which, mask] : written) {
        if (!canvas_.tiles().contains(which)) continue;
        mask = mask & canvas_.cells_of(which);
        Tile cells = flattened_tile(first, which, mask);
        if (palette)
            cells = cells.transformed([&](const Cell& cell) { return in_palette(cell, *palette); });
        writes.add(which, mask, cells);
    }
    return std::move(writes).finish();
}

ArtworkEdit Artwork::carry_out(ArtworkChange change) {
    const PlaneEdit* main = change.edit_of(main_plane);
    if (is_plain() && change.settings.empty() && change.edits.size() == (main != nullptr ? 1 : 0)) {
        if (main == nullptr) return {};
        canvas_.apply(main->diff);
        return {std::move(change.edits.front().diff), main->rearrangement};
    }
    const Canvas before = canvas_;
    change_planes(change);
    Diff diff;
    if (change.settings.empty() && (main == nullptr || (!main->diff.size && !main->diff.blank))) {
        diff = flattened_writes(change);
    } else {
        if (main != nullptr) canvas_.apply(Diff{main->diff.blank, main->diff.size});
        diff = difference(before, in_own_colours(flattened_by_number(structure().frames[0].id)));
    }
    canvas_.apply(diff);
    if (can_be_plain()) planes_ = {};
    return {std::move(diff), nullptr, std::make_shared<const ArtworkChange>(std::move(change))};
}

PlaneId Artwork::plane_shown_at(Point place, PlaneId otherwise) const {
    for (const Layer& layer : std::views::reverse(structure().layers)) {
        const auto found = stored_planes().find({layer.id, otherwise.frame});
        if (layer.is_exported() && found != stored_planes().end() &&
            found->second.bounds().contains(place) &&
            found->second.at(place) != found->second.blank())
            return found->first;
    }
    return otherwise;
}

std::uint64_t Artwork::hash() const {
    if (settings().empty()) return canvas_.hash();
    std::string words = std::to_string(canvas_.hash());
    for (const auto& [key, value] : settings())
        words +=
            fmt::format(" {} {} {} {}", static_cast<int>(key.field), key.id, value.size(), value);
    for (const auto& [id, plane] : stored_planes()) {
        if (!is_blank(plane)) words += fmt::format(" {} {} {}", id.layer, id.frame, plane.hash());
    }
    return XXH3_64bits(words.data(), words.size());
}

bool have_same_cells(const Artwork& a, const Artwork& b) {
    const auto has_planes_of = [](const Artwork& one, const Artwork& other) {
        return std::ranges::all_of(other.stored_planes(), [&](const auto& plane) {
            return one.plane(plane.first) == plane.second;
        });
    };
    return a.canvas() == b.canvas() && has_planes_of(a, b) && has_planes_of(b, a);
}

bool operator==(const Artwork& a, const Artwork& b) {
    return a.settings() == b.settings() && have_same_cells(a, b);
}

}  // namespace hanji
