#include "server/history/layer_index.hpp"

#include <algorithm>
#include <vector>

namespace hanji::server {
namespace {

constexpr int most_squares_per_layer = 16;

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

/// Calls `visit(square, layers)` for each square that holds any of `layers`, with those it holds.
template <class Visit>
void by_square(std::span<const Layer> layers, Visit visit) {
    const auto for_each_square = [](const Layer& layer, auto action) {
        int grid = 0;
        while (squares_of(layer.bounds(), grid).area() > most_squares_per_layer) ++grid;
        for_each_point(squares_of(layer.bounds(), grid),
                       [&](Point square) { action(key_of(grid, square)); });
    };
    if (layers.size() == 1) {
        return for_each_square(layers.front(), [&](std::uint32_t key) { visit(key, layers); });
    }
    std::unordered_map<std::uint32_t, std::vector<Layer>> groups;
    for (const Layer& layer : layers) {
        for_each_square(layer, [&](std::uint32_t key) { groups[key].push_back(layer); });
    }
    for (const auto& [key, group] : groups) visit(key, std::span(group));
}

}  // namespace

void LayerIndex::insert(std::span<const Layer> layers) {
    by_square(layers, [&](Square square, std::span<const Layer> added) {
        Bucket& bucket = buckets_[square];
        const bool on_top = bucket.empty() || bucket.back() < added.front();
        for (const Layer& layer : added) bucket.push_back(layer);
        if (on_top) return;
        const auto middle = bucket.end() - std::ssize(added);
        std::inplace_merge(std::lower_bound(bucket.begin(), middle, added.front()), middle,
                           bucket.end());
    });
}

void LayerIndex::erase(std::span<const Layer> layers) {
    by_square(layers, [&](Square square, std::span<const Layer> removed) {
        Bucket& bucket = buckets_[square];
        // The window's edge erases the oldest layer of all, once for every edit.
        while (!removed.empty() && !(bucket.front() < removed.front())) {
            bucket.pop_front();
            removed = removed.subspan(1);
        }
        if (!removed.empty()) {
            const auto first = std::lower_bound(bucket.begin(), bucket.end(), removed.front());
            const auto last = std::upper_bound(first, bucket.end(), removed.back());
            const auto is_removed = [&](const Layer& layer) {
                return std::binary_search(removed.begin(), removed.end(), layer);
            };
            bucket.erase(std::remove_if(first, last, is_removed), last);
        }
        if (bucket.empty()) buckets_.erase(square);
    });
}

LayerIndex::Stacks LayerIndex::stacks_over(Point cell) const {
    Stacks stacks;
    for (int grid = 0; grid < grid_count; ++grid) {
        const auto found = buckets_.find(key_of(grid, squares_of(Rect::at(cell), grid).origin()));
        if (found != buckets_.end())
            stacks.push_back({found->second.rbegin(), found->second.rend()});
    }
    return stacks;
}

}  // namespace hanji::server
