#include "server/history/writes.hpp"

#include <algorithm>

namespace hanji::server {

std::span<const Fill> Writes::Record::fills() const {
    if (diff) return {diff->fills.data(), diff->fills.size()};
    return {&only_fill, only_fill.area.empty() ? 0U : 1U};
}

std::span<const Stencil> Writes::Record::stencils() const {
    return diff ? std::span(diff->stencils) : std::span<const Stencil>();
}

void Writes::append(const Diff& diff, Seq previous) {
    Record& added = records_.emplace_back();
    const Seq seq = newest();
    if (diff.size || diff.blank || diff.fills.size() > 1 || !diff.stencils.empty()) {
        added.diff = std::make_unique<const Diff>(diff);
    } else if (!diff.fills.empty()) {
        added.only_fill = diff.fills.front();
    }
    if (previous > base_.seq)
        added.distance_to_previous = static_cast<std::uint32_t>(seq - previous);
    weight_ += added.weight();
    index({&seq, 1}, true);
}

void Writes::set_live(Seq last_entry, bool live, Region& region) {
    std::vector<Seq> entries;
    for (Seq seq = last_entry; seq > base_.seq;) {
        Record& written = record(seq);
        if (std::exchange(written.live, live) != live) entries.push_back(seq);
        if (written.diff) written.diff->add_to(region);
        add_to_region(region, written.only_fill.area);
        seq = written.distance_to_previous == 0 ? 0 : seq - written.distance_to_previous;
    }
    std::ranges::reverse(entries);
    index(entries, live);
}

void Writes::index(std::span<const Seq> entries, bool live) {
    const auto update = [live](std::set<Seq>& set, Seq seq) {
        if (live) set.insert(seq);
        if (!live) set.erase(seq);
    };
    scratch_.clear();
    for (const Seq seq : entries) {
        const Record& written = record(seq);
        std::size_t piece = 0;
        for (const Fill& fill : written.fills()) scratch_.emplace_back(seq, piece++, fill.area);
        for (const Stencil& stencil : written.stencils()) {
            scratch_.emplace_back(seq, piece++, stencil.bounds());
        }
        if (written.diff && written.diff->size) update(sizes_, seq);
        if (written.diff && written.diff->blank) update(blanks_, seq);
    }
    if (scratch_.empty()) return;
    if (live) return patches_.insert(scratch_);
    patches_.erase(scratch_);
}

void Writes::fold_oldest() {
    const Seq seq = base_.seq + 1;
    const Record& oldest = records_.front();
    if (oldest.live) {
        index({&seq, 1}, false);
        if (oldest.diff) base_.apply(*oldest.diff);
        if (!oldest.only_fill.area.empty()) base_.apply(oldest.only_fill);
    }
    weight_ -= oldest.weight();
    records_.pop_front();
    base_.seq = seq;
}

void Writes::start_from(const Canvas& canvas) {
    *this = Writes({UncroppedCanvas::of(canvas), newest() + 1});
}

Size Writes::size() const {
    return sizes_.empty() ? base_.size : record(*sizes_.rbegin()).diff->size.value_or(Size{});
}

const Cell& Writes::blank() const {
    if (blanks_.empty()) return base_.blank;
    const auto& written = record(*blanks_.rbegin()).diff->blank;
    return written ? *written : base_.blank;
}

Tile Writes::resolve(Point tile, TileMask mask, Tile start) const {
    patches_.visit_down(mask.bounds() + tile_origin(tile), [&](const Patch& patch) {
        const Record& written = record(patch.seq());
        const auto fills = written.fills();
        if (patch.piece() < fills.size()) {
            const Fill& fill = fills[patch.piece()];
            const TileMask covered = mask & TileMask::of(within_tile(fill.area, tile));
            start.fill(covered, fill.cell);
            mask -= covered;
        } else {
            const Stencil& stencil = written.stencils()[patch.piece() - fills.size()];
            start.copy(mask & stencil.mask, stencil.cells);
            mask -= stencil.mask;
        }
        return !mask.empty();
    });
    const TileMask in_base = mask & base_.cells.cells_of(tile);
    if (!in_base.empty()) start.copy(in_base, base_.cells.tile(tile));
    start.fill(mask - in_base, base_.cells.blank());
    return start;
}

}  // namespace hanji::server
