#include "server/history/writes.hpp"

#include <algorithm>

#include "server/history/resolver.hpp"

namespace hanji::server {
namespace {

std::size_t weight_of(const LoggedStage& logged) {
    std::size_t bytes = sizeof(LoggedStage) + logged.stage.writes.weight() +
                        logged.piece_count() * (sizeof(Patch) + sizeof(Carry));
    for (const Command& command : logged.stage.inverse) {
        bytes += sizeof(Command) + command.text.size() + command.boxes.size() * sizeof(BoxName) +
                 (command.block ? command.block->tiles().area() * whole_tile.area() * 2 : 0);
    }
    return bytes;
}

std::vector<Patch> patches_of(const LoggedStage& logged) {
    std::vector<Patch> patches;
    const auto add = [&](const auto& cells) {
        patches.emplace_back(logged.id.seq, logged.first_piece + patches.size(), cells);
    };
    for (const Carry& carry : logged.stage.carries) add(carry.landing());
    for (const Carry& carry : logged.stage.restored) add(carry.landing());
    for (const Fill& fill : logged.stage.writes.fills) add(fill.area);
    for (const Stencil& stencil : logged.stage.writes.stencils) add(stencil);
    return patches;
}

/// Adds where the carry takes the cells that `region` has.
void add_images(const Region& region, const Carry& carry, std::vector<Rect>& images) {
    const Rect tiles = tiles_of(carry.from);
    for (auto at = region.lower_bound(tiles.origin());
         at != region.end() && at->first.y < tiles.bottom; ++at) {
        const auto& [tile, mask] = *at;
        if (!tiles.contains(tile)) continue;
        (mask & TileMask::of(within_tile(carry.from, tile)))
            .for_each_rect([&, origin = tile_origin(tile)](Rect part) {
                images.push_back(carry.image(part + origin));
                return true;
            });
    }
}

}  // namespace

std::span<const Fill> Writes::Record::fills() const {
    if (diff) return {diff->fills.data(), diff->fills.size()};
    return {&only_fill, only_fill.area.empty() ? 0U : 1U};
}

std::span<const Stencil> Writes::Record::stencils() const {
    return diff ? std::span(diff->stencils) : std::span<const Stencil>();
}

template <class Visit>
void Writes::for_each_patch(Seq seq, const Record& written, Visit visit) {
    std::size_t piece = written.stage_pieces;
    for (const Fill& fill : written.fills()) visit(Patch(seq, piece++, fill.area));
    for (const Stencil& stencil : written.stencils()) visit(Patch(seq, piece++, stencil));
}

Writes Writes::sparse(Base base) {
    Writes writes(std::move(base));
    writes.seqs_.emplace();
    return writes;
}

void Writes::append_empty() {
    if (seqs_) seqs_->push_back(next_);
    ++next_;
    weight_ += records_.emplace_back().weight();
}

void Writes::append(const Entry& entry, const Diff& diff, const Rearrangement* rearrangement,
                    Seq previous) {
    append_empty();
    if (previous > base_.seq)
        records_.back().distance_to_previous = static_cast<std::uint32_t>(newest() - previous);
    const bool is_write = entry.effect == Effect::write;
    if (rearrangement == nullptr) {
        if (is_write) set_writes(diff, true);
        return;
    }

    for (const Stage& stage : rearrangement->stages) std::ignore = add_stage(stage, entry.author);
    if (rearrangement->at_least != Size{}) set_floor(rearrangement->at_least);
    if (!rearrangement->stages.empty()) return set_writes(rearrangement->writes, true);
    if (is_write) set_writes(diff, false);
}

void Writes::append(const DotRun& run) {
    for (const auto& [place, value] : run.dots)
        records_.emplace_back(Rect::at(place), run.palette[value]);
    patches_.add(std::exchange(next_, next_ + run.dots.size()), run);
    weight_ += run.dots.size() * Record().weight();
}

void Writes::set_writes(const Diff& diff, bool keeps_size) {
    Record& added = records_.back();
    if (diff.size || diff.blank || diff.fills.size() > 1 || !diff.stencils.empty()) {
        auto kept = std::make_unique<Diff>(diff);
        if (!keeps_size) kept->size.reset();
        if (kept->size) sizes_before_[newest()] = size();
        weight_ += kept->weight();
        added.diff = std::move(kept);
    } else if (!diff.fills.empty()) {
        added.only_fill = diff.fills.front();
    }
    for_each_patch(newest(), added, [&](const Patch& patch) { patches_.add(patch); });
    set_layout_live(newest(), added, true);
}

Result<> Writes::add_stage(Stage stage, const std::string& author) {
    Record& entry = records_.back();
    const bool is_first = logged_.empty() || logged_.back().id.seq != newest();
    LoggedStage logged{{newest(), is_first ? 0 : logged_.back().id.index + 1},
                       std::move(stage),
                       author,
                       entry.stage_pieces};
    constexpr std::size_t most_pieces = std::size_t{1} << (Patch::piece_bits - 1);
    const std::size_t pieces = logged.first_piece + logged.piece_count();
    if (pieces >= most_pieces) return fail("it moves too much at once");
    entry.stage_pieces = pieces % most_pieces;

    if (LoggedStage* reversed = find_to_change(logged.stage.reverses))
        reversed->reversed_by.push_back(logged.id);
    weight_ += weight_of(logged);
    const LoggedStage& added = logged_.emplace_back(std::move(logged));
    if (added.stage.changes_line()) lines_.push_back(&added);
    for (const Patch& patch : patches_of(added)) patches_.add(patch);
    return {};
}

void Writes::set_floor(Size at_least) {
    floors_[newest()] = {at_least};
}

void Writes::clear_newest() {
    for (; !logged_.empty() && logged_.back().id.seq == newest(); logged_.pop_back()) {
        const LoggedStage& logged = logged_.back();
        const std::vector<Patch> patches = patches_of(logged);
        for (const Patch& patch : std::views::reverse(patches)) patches_.remove_newest(patch);
        if (logged.stage.changes_line()) lines_.pop_back();
        weight_ -= weight_of(logged);
        if (LoggedStage* reversed = find_to_change(logged.stage.reverses))
            reversed->reversed_by.pop_back();
    }
    records_.back().stage_pieces = 0;
    floors_.erase(newest());
}

void Writes::drop_newest() {
    weight_ -= records_.back().weight();
    records_.pop_back();
    if (seqs_) seqs_->pop_back();
    next_ = 1 + (seqs_ && !seqs_->empty() ? seqs_->back() : base_.seq + records_.size());
}

std::vector<Seq> Writes::entries_of_step(Seq last_entry) const {
    std::vector<Seq> entries;
    for (Seq seq = last_entry; seq > base_.seq;) {
        entries.push_back(seq);
        const Seq distance = record(seq).distance_to_previous;
        seq = distance == 0 ? 0 : seq - distance;
    }
    std::ranges::reverse(entries);
    return entries;
}

void Writes::set_live(std::span<const Seq> entries, bool live, Region* region) {
    for (const Seq seq : entries) {
        Record& written = record(seq);
        for_each_patch(seq, written, [&](const Patch& patch) { patches_.set_live(patch, live); });
        set_layout_live(seq, written, live);
        written.live = live ? 1 : 0;
        set_floor_live(seq, live);
        if (region != nullptr && written.diff) written.diff->add_to(*region);
        if (region != nullptr) add_to_region(*region, written.only_fill.area);
    }
    if (region != nullptr && !region->empty()) spread(*region, entries.front());
}

void Writes::set_floor_live(Seq seq, bool live) {
    if (const auto found = floors_.find(seq); found != floors_.end()) found->second.live = live;
}

// The cells stay in the region where they were, too, since a later stage may restore from there.
void Writes::spread(Region& region, Seq after) const {
    std::vector<Rect> images;
    for (const LoggedStage& logged : stages_from({after + 1})) {
        images.clear();
        for (const Carry& carry : logged.stage.carries) add_images(region, carry, images);
        for (const Carry& carry : logged.stage.restored) add_images(region, carry, images);
        for (const Rect image : images) add_to_region(region, image);
    }
}

void Writes::set_layout_live(Seq seq, const Record& written, bool live) {
    if (!written.diff) return;
    const auto update = [&](std::set<Seq>& set) {
        if (live) set.insert(seq);
        if (!live) set.erase(seq);
    };
    if (written.diff->size) update(sizes_);
    if (written.diff->blank) update(blanks_);
}

bool Writes::are_oldest_small(std::size_t count) const {
    return std::all_of(records_.begin(), records_.nth(std::min(count, records_.size())),
                       [](const Record& it) { return !it.diff && it.stage_pieces == 0; });
}

void Writes::fold_oldest() {
    const Seq seq = seqs_ ? seqs_->front() : base_.seq + 1;
    const Record& oldest = records_.front();
    for (; !logged_.empty() && logged_.front().id.seq == seq; logged_.pop_front()) {
        const LoggedStage& logged = logged_.front();
        for (const StageId reversal : logged.reversed_by)
            base_.keep_remnant_for(find(reversal)->stage);
        for (const Patch& patch : patches_of(logged)) patches_.remove_oldest(patch);
        if (logged.stage.changes_line()) lines_.pop_front();
        base_.fold(logged.stage);
        weight_ -= weight_of(logged);
    }
    for_each_patch(seq, oldest, [&](const Patch& patch) { patches_.remove_oldest(patch); });
    if (oldest.live != 0) {
        set_layout_live(seq, oldest, false);
        if (oldest.diff) base_.apply(*oldest.diff);
        if (!oldest.only_fill.area.empty()) base_.apply(oldest.only_fill);
    }
    if (!floors_.empty() && floors_.begin()->first == seq) {
        const Floor floor = floors_.extract(floors_.begin()).mapped();
        if (floor.live) base_.size = base_.size | floor.size;
    }
    if (oldest.diff) sizes_before_.erase(seq);
    weight_ -= oldest.weight();
    records_.pop_front();
    if (seqs_) seqs_->pop_front();
    base_.seq = seq;
}

void Writes::fold_next(const Diff* diff) {
    if (diff != nullptr) base_.apply(*diff);
    base_.seq = next_++;
}

Writes::Stages Writes::stages_from(StageId first) const {
    return {std::ranges::lower_bound(logged_, first, {}, &LoggedStage::id), logged_.end()};
}

const LoggedStage* Writes::find(StageId id) const {
    const Stages found = stages_from(id);
    return !found.empty() && found.front().id == id ? &found.front() : nullptr;
}

LoggedStage* Writes::find_to_change(StageId id) {
    return const_cast<LoggedStage*>(find(id));
}

bool Writes::is_on_top(const LoggedStage& logged) const {
    const auto writes_nothing = [](const Record& written) {
        return written.live == 0 || (written.fills().empty() && written.stencils().empty());
    };
    return &logged == &logged_.back() &&
           std::all_of(records_.nth(place_of(logged.id.seq)), records_.end(), writes_nothing);
}

bool Writes::has_drawing_after(Seq seq) const {
    const Cell& nothing = blank();
    const auto is_fill_drawn = [&](const Fill& fill) { return fill.cell != nothing; };
    const auto is_stencil_drawn = [&](const Stencil& stencil) {
        return !(stencil.mask - stencil.cells.equal_to(nothing)).empty();
    };
    return std::ranges::any_of(
        records_ | std::views::drop(place_of(seq + 1)), [&](const Record& written) {
            return written.live != 0 && (std::ranges::any_of(written.fills(), is_fill_drawn) ||
                                         std::ranges::any_of(written.stencils(), is_stencil_drawn));
        });
}

std::optional<Resizing> Writes::resizing_among(std::span<const Seq> entries) const {
    for (const Seq seq : entries) {
        if (const auto found = sizes_before_.find(seq); found != sizes_before_.end())
            return Resizing{seq, found->second};
    }
    return std::nullopt;
}

TileMask Writes::hidden_before(const Resizing& resizing, Point tile, TileMask mask) const {
    mask -= TileMask::of(within_tile(Rect::of(resizing.from), tile));
    if (mask.empty()) return mask;
    patches_.visit_down(tile, mask, Patch(newest() + 1, 0), [&](const Patch& patch) {
        if (patch.seq() <= resizing.entry) return false;
        mask.remove(within_tile(patch.bounds(), tile));
        return !mask.empty();
    });
    return mask;
}

// The newest size that was set, changed by the rows and columns and the growth that came after it.
Size Writes::size() const {
    const Seq set_by = sizes_.empty() ? base_.seq : *sizes_.rbegin();
    Size size = sizes_.empty() ? base_.size : record(set_by).diff->size.value_or(Size{});
    auto floor = floors_.lower_bound(set_by);
    const auto raise_before = [&](Seq seq) {
        for (; floor != floors_.end() && floor->first < seq; ++floor) {
            if (floor->second.live) size = size | floor->second.size;
        }
    };
    const auto is_older = [&](const LoggedStage* line) { return line->id.seq <= set_by; };
    for (auto line = std::ranges::partition_point(lines_, is_older); line != lines_.end(); ++line) {
        raise_before((*line)->id.seq);
        size = (*line)->stage.size_after(size);
    }
    raise_before(newest() + 1);
    return size;
}

const Cell& Writes::blank() const {
    if (blanks_.empty()) return base_.blank;
    const auto& written = record(*blanks_.rbegin()).diff->blank;
    return written ? *written : base_.blank;
}

Tile Writes::resolve(Point tile, const TileMask& mask, Tile start,
                     std::optional<Patch> below) const {
    return Resolver(*this, tile, std::move(start))
        .run(mask, below.value_or(Patch(newest() + 1, 0)));
}

void Writes::read(const Region& region, Canvas& canvas, std::optional<Patch> below) const {
    for (const auto& [tile, mask] : region) {
        const TileMask on_canvas = mask & canvas.cells_of(tile);
        if (!on_canvas.empty())
            canvas.apply(
                Stencil{tile, on_canvas, resolve(tile, on_canvas, canvas.tile(tile), below)});
    }
}

}  // namespace hanji::server
