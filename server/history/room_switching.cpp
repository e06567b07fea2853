#include "server/history/room_switching.hpp"

#include "common/artwork/commands.hpp"

namespace hanji::server {

Result<ArtworkChange> switch_planes(RoomWrites& writes, RoomSwitch plan) {
    const Canvas main_before = plan.plane_before(main_plane);
    const Size old_size = main_before.size();
    const Size first_size = plan.keeps_size ? old_size : writes.main().size();
    Switching main(writes.main(), main_before, std::move(plan.changed[main_plane]), first_size);
    HANJI_TRY(plan.switch_stages(main));

    Size size = plan.keeps_size ? old_size : writes.main().size();
    if (plan.keeps_size) {
        for (const Stage& stage : main.stages()) size = stage.size_after(size);
    }
    Size work = main.size_of_work_beyond(size, plan.undone_resizing);

    const bool bears_on_all =
        size != old_size || std::ranges::any_of(main.stages(), &Stage::changes_line);
    std::map<PlaneId, Switching> others;
    for (const auto& [id, unopened] : writes.others()) {
        if (!bears_on_all && !plan.changed.contains(id)) continue;
        Switching& other = others
                               .try_emplace(id, writes.open_newest(id), plan.plane_before(id),
                                            std::move(plan.changed[id]), first_size)
                               .first->second;
        other.follow(main);
        HANJI_TRY(plan.switch_stages(other));
        work = work | other.size_of_work_beyond(size, plan.undone_resizing);
    }

    size = size | work;
    HANJI_TRY(canvas_size(size.width, size.height));
    ArtworkChange change;
    add_edit(change, main_plane, main.finish(size, work));
    for (auto& [id, other] : others) add_edit(change, id, other.finish(size, {}));
    return change;
}

}  // namespace hanji::server
