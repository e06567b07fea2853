#include "server/history/patch_stack.hpp"

#include <algorithm>

namespace hanji::server {
namespace {

/// The sizes of blocks, largest first. A block starts at a multiple of its size.
constexpr std::array<PatchStack::Height, 4> block_sizes = {1 << 19, 1 << 15, 1 << 11, 1 << 7};
constexpr auto smallest_block = block_sizes.back();

bool covers(const Patch& patch, const PatchStack::Wanted& wanted) {
    const Rect part = patch.bounds() & wanted.bounds;
    if (part.empty()) return false;
    return patch.mask() != nullptr ? !(*patch.mask() & wanted.mask).empty()
                                   : wanted.mask.overlaps(part - tile_origin(wanted.tile));
}

}  // namespace

void PatchStack::push(const Patch& patch) {
    patches_.push_back(patch);
    // Done now, a little at a time, the first search is as quick as any other.
    if (top() % smallest_block != 0) return;
    for (const Height size : block_sizes) {
        if (top() % size == 0) cover_of({top(), size});
    }
}

void PatchStack::remove_oldest() {
    patches_.pop_front();
    if (++bottom_ % smallest_block != 0) return;
    while (!covers_.empty() && covers_.begin()->first.first <= bottom_)
        covers_.erase(covers_.begin());
}

void PatchStack::remove_newest() {
    forget_covers_with(top() - 1);
    patches_.pop_back();
}

void PatchStack::replace(const Patch& patch) {
    const Height height = height_of(patch);
    patches_[height - bottom_] = patch;
    forget_covers_with(height);
}

void PatchStack::forget_covers_with(Height patch) {
    for (const Height size : block_sizes) covers_.erase({(patch / size + 1) * size, size});
}

PatchStack::Height PatchStack::height_of(const Patch& patch) const {
    if (patches_.back() < patch) return top();
    return bottom_ + (std::lower_bound(patches_.begin(), patches_.end(), patch) - patches_.begin());
}

Rect PatchStack::bits_of(Rect cells) const {
    cells = (cells - origin_) & Rect::of({tile_side << scale_, tile_side << scale_});
    if (cells.empty()) return {};
    return {cells.left >> scale_, cells.top >> scale_, (cells.last().x >> scale_) + 1,
            (cells.last().y >> scale_) + 1};
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as there are sizes.
const PatchStack::Cover& PatchStack::cover_of(Block block) const {
    if (const auto known = covers_.find(block); known != covers_.end()) return known->second;
    const auto [top, size] = block;
    const Height bottom = std::max(top - size, bottom_);
    Cover cover;
    if (size == smallest_block) {
        const auto first = patches_.nth(bottom - bottom_);
        std::for_each(first, patches_.nth(top - bottom_), [&](const Patch& patch) {
            const Rect area = patch.bounds();
            if (scale_ > 0) cover.bounds = cover.bounds | area;
            if (patch.mask() != nullptr) {
                cover.bits |= *patch.mask();
            } else if (scale_ == 0 && area.area() == 1) {
                cover.bits.add(area.origin() - origin_);
            } else {
                cover.bits.add(bits_of(area));
            }
        });
    } else {
        const Height smaller = *std::next(std::ranges::find(block_sizes, size));
        for (Height part = top; part > bottom; part -= smaller) {
            const Cover& inner = cover_of({part, smaller});
            cover.bounds = cover.bounds | inner.bounds;
            cover.bits |= inner.bits;
        }
    }
    return covers_[block] = cover;
}

bool PatchStack::may_cover(Block block, const Wanted& wanted) const {
    const Cover& cover = cover_of(block);
    if (scale_ == 0) return !(cover.bits & wanted.mask).empty();
    return cover.bits.overlaps(
        bits_of(cover.bounds & (wanted.mask.bounds() + tile_origin(wanted.tile))));
}

const Patch* PatchStack::find_below(Height& height, const Wanted& wanted) const {
    const auto can_be_passed = [&](Height size) {
        return height % size == 0 && !may_cover({height, size}, wanted);
    };
    while (height > bottom_) {
        if (height % smallest_block == 0) {
            const auto* size = std::ranges::find_if(block_sizes, can_be_passed);
            if (size != block_sizes.end()) {
                height -= *size;
                continue;
            }
        }
        const Patch& patch = patches_[height - 1 - bottom_];
        if (covers(patch, wanted)) return &patch;
        --height;
    }
    return nullptr;
}

}  // namespace hanji::server
