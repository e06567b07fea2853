#include "server/history/patch_index.hpp"

#include <boost/container/static_vector.hpp>

namespace hanji::server {
namespace {

constexpr int most_squares_per_patch = 16;
/// The squares of the finest grid are tiles, and each further grid's are eight times as wide.
constexpr std::array scales = {0, 3, 6, 9};

struct Square {
    int scale = 0;
    Point place;

    std::uint32_t key() const { return scale << 24 | place.y << 12 | place.x; }
};

Rect squares_of(Rect tiles, int scale) {
    return {tiles.left >> scale, tiles.top >> scale, (tiles.last().x >> scale) + 1,
            (tiles.last().y >> scale) + 1};
}

template <class Visit>
void for_each_square(const Patch& patch, Visit visit) {
    if (patch.bounds().area() == 1) return visit(Square{0, tile_of(patch.bounds().origin())});
    const Rect tiles = tiles_of(patch.bounds());
    for (const int scale : scales) {
        if (const Rect squares = squares_of(tiles, scale); squares.area() <= most_squares_per_patch)
            return for_each_point(squares, [&](Point place) { visit(Square{scale, place}); });
    }
}

}  // namespace

PatchStack& PatchIndex::stack_of(int scale, Point square) {
    const std::uint32_t key = Square{scale, square}.key();
    if (const auto found = stacks_.find(key); found != stacks_.end()) [[likely]]
        return *found->second;
    auto stack = std::make_unique<PatchStack>(tile_origin(square * (1 << scale)), scale);
    return *(stacks_[key] = std::move(stack));
}

void PatchIndex::add(const Patch& patch) {
    for_each_square(patch,
                    [&](Square square) { stack_of(square.scale, square.place).push(patch); });
}

void PatchIndex::add(Seq first, const DotRun& run) {
    for (const auto& [place, value] : run.dots)
        stack_of(0, tile_of(place)).push(Patch(first++, 0, Rect::at(place)));
}

void PatchIndex::remove(const Patch& patch, void (PatchStack::*from_end)()) {
    for_each_square(patch, [&](Square square) {
        const auto stack = stacks_.find(square.key());
        std::invoke(from_end, *stack->second);
        if (stack->second->empty()) stacks_.erase(stack);
    });
}

void PatchIndex::set_live(const Patch& patch, bool live) {
    for_each_square(patch, [&](Square square) {
        stacks_.at(square.key())->replace(live ? patch : Patch(patch.seq(), patch.piece()));
    });
}

void PatchIndex::visit_down(Point tile, const TileMask& mask, const Patch& below,
                            const std::function<bool(const Patch&)>& visit) const {
    struct Search {
        const PatchStack* stack;
        PatchStack::Height height;
    };
    boost::container::static_vector<Search, scales.size()> searches;
    for (const int scale : scales) {
        const auto found =
            stacks_.find(Square{scale, squares_of(Rect::at(tile), scale).origin()}.key());
        if (found != stacks_.end())
            searches.push_back({found->second.get(), found->second->height_of(below)});
    }
    const PatchStack::Wanted wanted{tile, mask, mask.bounds() + tile_origin(tile)};
    for (;;) {
        Search* from = nullptr;
        const Patch* newest = nullptr;
        for (Search& search : searches) {
            const Patch* patch = search.stack->find_below(search.height, wanted);
            if (patch == nullptr || (newest != nullptr && *patch < *newest)) continue;
            newest = patch;
            from = &search;
        }
        if (newest == nullptr || !visit(*newest)) return;
        --from->height;
    }
}

}  // namespace hanji::server
