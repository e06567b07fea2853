#include "server/sequencer/restore_plan.hpp"

#include "common/drawing/painter.hpp"
#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"
#include "server/history/revert.hpp"

namespace hanji::server {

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
    HANJI_ASSIGN(const Diff change, without_work_of(archive, command_.text, target_, needs_));
    wanted_ = planned_on_;
    wanted_.apply(change);
    return {};
}

Result<Diff> RestorePlan::writes(const Canvas& now) const {
    Canvas wanted = wanted_;
    // A revert keeps what was drawn while the log was being read.
    if (command_.verb == Verb::revert) wanted.apply(difference(planned_on_, now));
    if (command_.numbers.empty()) return replace_canvas(now, wanted);
    HANJI_ASSIGN(const Rect area, clip(now, command_.area()));
    wanted.resize(now.size());
    return difference(now, wanted, area);
}

}  // namespace hanji::server
