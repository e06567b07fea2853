#include "server/history/patch_index.hpp"

#include <algorithm>
#include <vector>

namespace hanji::server {
namespace {

constexpr int most_squares_per_patch = 16;

/// The squares of a grid that `area` touches. Those of grid 0 are tiles, and each further grid's
/// are eight times as wide.
Rect squares_of(Rect area, int grid) {
    const int side = tile_side << (3 * grid);
    return Rect::spanning({area.left / side, area.top / side},
                          {area.last().x / side, area.last().y / side});
}

std::uint32_t key_of(int grid, Point square) {
    return grid << 24 | square.y << 12 | square.x;
}

/// Calls `visit(square, patches)` for each square that holds any of `patches`, with those it holds.
template <class Visit>
void by_square(std::span<const Patch> patches, Visit visit) {
    const auto for_each_square = [](const Patch& patch, auto action) {
        int grid = 0;
        while (squares_of(patch.bounds(), grid).area() > most_squares_per_patch) ++grid;
        for_each_point(squares_of(patch.bounds(), grid),
                       [&](Point square) { action(key_of(grid, square)); });
    };
    if (patches.size() == 1) {
        return for_each_square(patches.front(), [&](std::uint32_t key) { visit(key, patches); });
    }
    std::unordered_map<std::uint32_t, std::vector<Patch>> groups;
    for (const Patch& patch : patches) {
        for_each_square(patch, [&](std::uint32_t key) { groups[key].push_back(patch); });
    }
    for (const auto& [key, group] : groups) visit(key, std::span(group));
}

}  // namespace

void PatchIndex::insert(std::span<const Patch> patches) {
    by_square(patches, [&](Square square, std::span<const Patch> added) {
        Bucket& bucket = buckets_[square];
        const bool on_top = bucket.empty() || bucket.back() < added.front();
        for (const Patch& patch : added) bucket.push_back(patch);
        if (on_top) return;
        const auto middle = bucket.end() - std::ssize(added);
        std::inplace_merge(std::lower_bound(bucket.begin(), middle, added.front()), middle,
                           bucket.end());
    });
}

void PatchIndex::erase(std::span<const Patch> patches) {
    by_square(patches, [&](Square square, std::span<const Patch> removed) {
        Bucket& bucket = buckets_[square];
        // The usual case: each edit pushes the oldest patch out of the undo window.
        while (!removed.empty() && !(bucket.front() < removed.front())) {
            bucket.pop_front();
            removed = removed.subspan(1);
        }
        if (!removed.empty()) {
            const auto first = std::lower_bound(bucket.begin(), bucket.end(), removed.front());
            const auto last = std::upper_bound(first, bucket.end(), removed.back());
            const auto is_removed = [&](const Patch& patch) {
                return std::binary_search(removed.begin(), removed.end(), patch);
            };
            bucket.erase(std::remove_if(first, last, is_removed), last);
        }
        if (bucket.empty()) buckets_.erase(square);
    });
}

PatchIndex::Stacks PatchIndex::stacks_over(Point cell, Patch below) const {
    Stacks stacks;
    for (int grid = 0; grid < grid_count; ++grid) {
        const auto found = buckets_.find(key_of(grid, squares_of(Rect::at(cell), grid).origin()));
        if (found == buckets_.end()) continue;
        const Bucket& bucket = found->second;
        const auto top = bucket.back() < below
                             ? bucket.end()
                             : std::lower_bound(bucket.begin(), bucket.end(), below);
        stacks.push_back({std::make_reverse_iterator(top), bucket.rend()});
    }
    return stacks;
}

}  // namespace hanji::server
