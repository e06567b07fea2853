#include "common/drawing/edit.hpp"

#include "common/drawing/mirror.hpp"

namespace hanji {

void Stage::add_to(Region& region) const {
    for (const Carry& carry : carries) add_to_region(region, carry.landing());
    for (const Carry& carry : restored) add_to_region(region, carry.landing());
    writes.add_to(region);
}

void apply_carry(const Carry& carry, const Canvas& source, Canvas& target) {
    const Rect from = carry.from & source.bounds();
    if (from.empty()) return;
    if (!carry.mirror) return target.copy(source, from, carry.image(from).origin());
    for_each_point(tiles_of(from), [&](Point which) {
        const Rect part = within_tile(from, which);
        target.copy(mirrored(source.tile(which), *carry.mirror),
                    Carry{whole_tile, {}, carry.mirror}.image(part),
                    carry.image(part + tile_origin(which)).origin());
    });
}

void apply_stage(const Stage& stage, Canvas& canvas) {
    const Canvas beneath = canvas;
    canvas.resize(stage.size_after(canvas.size()));
    for (const Carry& carry : stage.carries) apply_carry(carry, beneath, canvas);
    canvas.apply(stage.writes);
}

Stage make_stage(const Canvas& before, const Canvas& after, std::vector<Carry> carries, Rect area,
                 Rect vacated) {
    std::erase_if(carries, [](const Carry& carry) {
        return carry.from.empty() || (carry.to == carry.from.origin() && !carry.mirror);
    });
    const Size both = before.size() | after.size();
    Canvas carried = before;
    Canvas wanted = after;
    carried.resize(both);
    wanted.resize(both);

    Region written;
    add_to_region(written, vacated);
    for (const Carry& carry : carries) add_to_region(written, carry.from);
    for (const Carry& carry : carries) {
        remove_from_region(written, carry.landing());
        if (const Rect checked = carry.landing() & area; !checked.empty())
            apply_carry({carry.inverse().image(checked), checked.origin(), carry.mirror}, before,
                        carried);
    }
    difference(carried, wanted, area).add_to(written);

    DiffBuilder writes;
    for (const auto& [tile, mask] : written) writes.add(tile, mask, wanted.tile(tile));
    return {.carries = std::move(carries), .writes = std::move(writes).finish()};
}

Edit make_edit(Diff diff, Stage stage) {
    Edit edit{std::move(diff), std::make_shared<Rearrangement>()};
    edit.rearrangement->stages.push_back(std::move(stage));
    return edit;
}

}  // namespace hanji
