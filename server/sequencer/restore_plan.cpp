#include "server/sequencer/restore_plan.hpp"

#include "common/drawing/painter.hpp"
#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"
#include "server/history/revert.hpp"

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

}  // namespace

Result<RestorePlan> RestorePlan::make(Command command, const Moment& present, Seq seq) {
    HANJI_TRY(check_arguments(command));
    RestorePlan plan;
    if (!command.when.empty()) {
        HANJI_ASSIGN(plan.target_, present.notes.find(command.when, seq));
        command.when = std::to_string(plan.target_);
    }
    plan.needs_ = command.verb == Verb::restore ? plan.target_ : seq;
    plan.planned_on_ = present.canvas;
    plan.command_ = std::move(command);
    return plan;
}

Result<> RestorePlan::read(Archive& archive) {
    if (command_.verb == Verb::restore) {
        HANJI_ASSIGN(wanted_, canvas_at(archive, target_));
        return {};
    }
    HANJI_ASSIGN(Reverted reverted,
                 without_work_of(archive, command_.text, target_, needs_, planned_on_));
    wanted_ = std::move(reverted.canvas);
    stages_ = std::move(reverted.stages);
    return {};
}

Result<Edit> RestorePlan::edit(const Canvas& now) const {
    Canvas wanted = wanted_;
    if (command_.verb == Verb::restore) {
        if (command_.numbers.empty()) return Edit{replace_canvas(now, wanted)};
        HANJI_ASSIGN(const Rect area, clip(now, command_.area()));
        wanted.resize(now.size());
        return Edit{difference(now, wanted, area)};
    }
    // A revert keeps what was drawn while the log was being read.
    if (!still_fit(stages_, planned_on_, now))
        return fail("cells that it would move back have just been changed; try again");
    Canvas planned = planned_on_;
    Canvas moved = now;
    for (const Stage& stage : stages_) {
        apply_stage(stage, planned);
        apply_stage(stage, moved);
    }
    wanted.apply(difference(planned, moved));
    HANJI_TRY(canvas_size(wanted.size().width, wanted.size().height));
    Edit edit{replace_canvas(now, wanted)};
    if (stages_.empty()) return edit;

    Diff rest = replace_canvas(moved, wanted);
    rest.size = wanted.size();
    for_each_part_beyond(wanted.size(), moved.size(), [&](Rect part) {
        rest.fills.insert(rest.fills.begin(), {part, wanted.blank()});
    });
    edit.rearrangement = std::make_shared<Rearrangement>(Rearrangement{stages_, std::move(rest)});
    return edit;
}

}  // namespace hanji::server
