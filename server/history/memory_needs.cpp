#include "server/history/memory_needs.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace hanji::server {
namespace {

/// A batch is held as a message, as bytes, and by the store.
constexpr std::size_t copies_of_batch = 3;
constexpr std::size_t bytes_per_encoded_cell = 160;

/// Counts a tile once, however often it is shared.
class TileCount {
public:
    void add(const Tile& tile) {
        if (tile.is_uniform()) return;
        // A run is its length and a number, which is longer if there are many.
        encoded_ += whole_tile.area() * (tile.palette().size() < 128 ? 2 : 4);
        if (!seen_.insert(tile.palette().data()).second) return;
        held_ += tile.weight();
        values_ += tile.palette().size();
    }
    void add(const Canvas& canvas) {
        for_each_point(canvas.tiles(), [&](Point which) { add(canvas.tile(which)); });
    }

    std::size_t held() const { return held_; }
    /// To put all of these tiles on a canvas, and into a batch.
    std::size_t to_write() const {
        return held_ + copies_of_batch * encoded_ + values_ * bytes_per_encoded_cell;
    }

private:
    boost::unordered_flat_set<const Cell*> seen_;
    std::size_t held_ = 0;
    std::size_t encoded_ = 0;
    std::size_t values_ = 0;
};

TileCount tiles_in(const Artwork& artwork) {
    TileCount count;
    count.add(artwork.canvas());
    for (const auto& [id, plane] : artwork.stored_planes()) count.add(plane);
    return count;
}

std::size_t bytes_for_cells(const Diff& diff) {
    // A fill leaves a tile uniform unless its edge runs through it.
    std::size_t cut_tiles = 0;
    for (const Fill& fill : diff.fills) {
        const Rect tiles = tiles_of(fill.area);
        cut_tiles += tiles.area() - tiles.grown(-1, -1).area();
    }
    TileCount stencilled;
    for (const Stencil& stencil : diff.stencils) {
        stencilled.add(stencil.cells);
        if (stencil.cells.is_uniform()) ++cut_tiles;
    }
    cut_tiles = std::min<std::size_t>(cut_tiles, tiles_of(diff.bounds()).area());
    return cut_tiles * sizeof(IndexGrid) + stencilled.to_write() +
           diff.fills.size() * bytes_per_entry +
           diff.stencils.size() * sizeof(Stencil) * (1 + copies_of_batch);
}

}  // namespace

std::size_t bytes_held_by(const Artwork& artwork) {
    return tiles_in(artwork).held();
}

std::size_t bytes_needed_for(const Diff& diff, const Rearrangement* rearrangement) {
    // Most edits are one cell, of a tile that is there already.
    if (rearrangement == nullptr && diff.fills.size() == 1 && diff.stencils.empty() &&
        diff.fills.front().area.area() == 1)
        return bytes_per_entry;
    std::size_t bytes = bytes_per_entry + bytes_for_cells(diff);
    if (rearrangement == nullptr) return bytes;
    for (const Stage& stage : rearrangement->stages) {
        bytes += bytes_for_cells(stage.writes) +
                 (stage.carries.size() + stage.restored.size()) * copies_of_batch * bytes_per_entry;
    }
    return bytes + bytes_for_cells(rearrangement->writes);
}

std::size_t bytes_needed_for(const ArtworkChange& change, const Artwork& before) {
    std::size_t bytes = 0;
    for (const PlaneEdit& edit : change.edits)
        bytes += bytes_needed_for(edit.diff, edit.rearrangement.get());
    // With layers, the entry also has what changes in the flattened picture.
    if (!change.settings.empty()) return 2 * bytes + tiles_in(before).to_write();
    return before.is_plain() ? bytes : 2 * bytes;
}

}  // namespace hanji::server
