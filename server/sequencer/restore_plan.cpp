#include "server/sequencer/restore_plan.hpp"

#include "common/artwork/commands.hpp"
#include "common/artwork/overlaying.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"

namespace hanji::server {
namespace {

/// Whether the stages would still do what they were planned to.
bool still_fit(const std::vector<Stage>& stages, const Canvas& planned_on, const Canvas& now) {
    if (stages.empty()) return true;
    Region touched;
    for (const Stage& stage : stages) {
        stage.add_to(touched);
        for (const Carry& carry : stage.carries) add_to_region(touched, carry.from);
    }
    Region changed;
    difference(planned_on, now).add_to(changed);
    return now.size() == planned_on.size() && std::ranges::all_of(changed, [&](const auto& part) {
               return (part.second & touched[part.first]).empty();
           });
}

/// The revert of one plane, which keeps what was drawn while the log was being read. It comes to
/// `size`, if that is given.
Result<Edit> revert_plane(const RevertedPlane& reverted, Canvas planned, const Canvas& now,
                          std::optional<Size> size) {
    const auto& stages = reverted.stages;
    if (!still_fit(stages, planned, now))
        return fail("cells that it would move back have just been changed; try again");
    Canvas moved = now;
    for (const Stage& stage : stages) {
        apply_stage(stage, planned);
        apply_stage(stage, moved);
    }
    Canvas wanted = reverted.canvas;
    wanted.apply(difference(planned, moved));
    if (size) wanted.resize(*size);
    HANJI_TRY(canvas_size(wanted.size().width, wanted.size().height));
    Edit edit{replace_canvas(now, wanted)};
    if (stages.empty()) return edit;

    Diff rest = replace_canvas(moved, wanted);
    rest.size = wanted.size();
    for_each_part_beyond(wanted.size(), moved.size(), [&](Rect part) {
        rest.fills.insert(rest.fills.begin(), {part, wanted.blank()});
    });
    edit.rearrangement = std::make_shared<Rearrangement>(Rearrangement{stages, std::move(rest)});
    return edit;
}

/// Whether it is a setting of the plane's layer or frame, which the structure lacks.
bool is_missing(SettingKey key, PlaneId plane, const Structure& structure) {
    return (is_of_layer(key, plane) && structure.layer(plane.layer) == nullptr) ||
           (is_of_frame(key, plane) && structure.frame(plane.frame) == nullptr);
}

/// Leaves those layers and frames as they are that would take other people's work with them.
void spare_what_is_in_use(const Artwork& now, ArtworkChange& change) {
    const Structure after = structure_after(now, change);
    for (const PlaneId lost : planes_lost(now, after, change)) {
        std::erase_if(change.settings,
                      [&](const Setting& setting) { return is_missing(setting.key, lost, after); });
    }
}

/// Adds those again that had gone, if other people's work on them comes back.
void bring_back_what_was_in_use(const Artwork& now, const SettingValues& additions,
                                ArtworkChange& change) {
    const Structure after = structure_after(now, change);
    SettingValues wanted = settings_after(now, change);
    for (const PlaneEdit& edit : change.edits) {
        if (after.has(edit.plane) || now.structure().has(edit.plane)) continue;
        Canvas cells(change.size_after(now.size()), now.plane(edit.plane).blank());
        cells.apply(edit.diff);
        if (is_blank(cells)) continue;
        SettingValues with_plane = wanted;
        for (const auto& [key, value] : additions) {
            if (!value.empty() && is_missing(key, edit.plane, after))
                with_plane.try_emplace(key, value);
        }
        if (structure_of(with_plane).has(edit.plane)) wanted = std::move(with_plane);
    }
    for (Setting& setting : difference(settings_after(now, change), wanted))
        change.settings.push_back(std::move(setting));
}

/// The main plane has the size even while its layer or frame is gone, but then it takes no cells.
void keep_only_size(PlaneEdit& edit) {
    edit.diff = {.blank = edit.diff.blank, .size = edit.diff.size};
    if (!edit.rearrangement) return;
    auto stages = std::make_shared<Rearrangement>(*edit.rearrangement);
    stages->writes = {.blank = stages->writes.blank, .size = stages->writes.size};
    edit.rearrangement = std::move(stages);
}

}  // namespace

Result<RestorePlan> RestorePlan::make(Command command, const Moment& present, Seq seq) {
    HANJI_TRY(check_arguments(command));
    RestorePlan plan;
    if (!command.when.empty()) {
        HANJI_ASSIGN(plan.target_, present.notes.find(command.when, seq));
        command.when = std::to_string(plan.target_);
    }
    plan.needs_ = command.verb == Verb::restore ? plan.target_ : seq;
    plan.planned_on_ = present.artwork;
    plan.command_ = std::move(command);
    return plan;
}

Result<> RestorePlan::read(Archive& archive) {
    if (command_.verb == Verb::restore) {
        HANJI_ASSIGN(Moment past, moment_at(archive, target_));
        past_ = std::move(past.artwork);
        return {};
    }
    HANJI_ASSIGN(reverted_, without_work_of(archive, command_.text, target_, needs_, planned_on_));
    return {};
}

Result<ArtworkChange> RestorePlan::change(const Artwork& now) const {
    if (command_.verb == Verb::revert) return revert(now);
    return command_.numbers.empty() ? replacement(now, past_) : restore_area(now);
}

Result<ArtworkChange> RestorePlan::restore_area(const Artwork& now) const {
    HANJI_ASSIGN(const Rect area, clip(now.canvas(), command_.area()));
    HANJI_ASSIGN(const Frame* frame, frame_for(now.structure(), command_.destination));
    ArtworkChange change;
    for (const Layer& layer : now.structure().layers) {
        if (layer.is_locked) continue;
        const PlaneId id{layer.id, frame->id};
        Canvas wanted = past_.plane(id);
        wanted.resize(now.size());
        add_edit(change, id, {difference(now.plane(id), wanted, area)});
    }
    return change;
}

Result<ArtworkChange> RestorePlan::revert(const Artwork& now) const {
    ArtworkChange change{reverted_.settings};
    // The main plane comes first, and decides the size.
    for (const auto& [id, plane] : reverted_.planes) {
        const auto size =
            id == main_plane ? std::nullopt : std::optional(change.size_after(now.size()));
        HANJI_ASSIGN(Edit edit, revert_plane(plane, planned_on_.plane(id), now.plane(id), size));
        add_edit(change, id, std::move(edit));
    }
    spare_what_is_in_use(now, change);
    bring_back_what_was_in_use(now, reverted_.additions, change);
    const Structure after = structure_after(now, change);
    HANJI_TRY(after.check(change.size_after(now.size())));
    if (!now.structure().has(main_plane) && !after.has(main_plane) &&
        change.edit_of(main_plane) != nullptr)
        keep_only_size(change.edits.front());
    erase_planes_that_go(now, after, change);
    return change;
}

}  // namespace hanji::server
