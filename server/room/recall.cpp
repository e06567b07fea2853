#include "server/room/recall.hpp"

#include "common/drawing/painter.hpp"
#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"
#include "common/log/revert.hpp"

namespace hanji::server {

Result<Recall> Recall::plan(Command command, const Moment& present, Seq seq) {
    HANJI_TRY(check_arguments(command));
    Recall recall;
    if (!command.when.empty()) {
        HANJI_ASSIGN(recall.target_, present.notes.find(command.when, seq));
        command.when = std::to_string(recall.target_);
    }
    recall.needs_ = command.verb == Verb::restore ? recall.target_ : seq;
    recall.planned_on_ = present.canvas;
    recall.command_ = std::move(command);
    return recall;
}

Result<> Recall::read(Archive& archive) {
    if (command_.verb == Verb::restore) {
        HANJI_ASSIGN(wanted_, canvas_at(archive, target_));
        return {};
    }
    HANJI_ASSIGN(const Diff change, without_work_of(archive, command_.text, target_, needs_));
    wanted_ = planned_on_;
    wanted_.apply(change);
    return {};
}

Result<Diff> Recall::writes(const Canvas& now) const {
    Canvas wanted = wanted_;
    // A revert keeps what was drawn while the log was being read.
    if (command_.verb == Verb::revert) wanted.apply(difference(planned_on_, now));
    if (command_.numbers.empty()) return replace_canvas(now, wanted);
    HANJI_ASSIGN(const Rect area, clip(now, command_.area()));
    wanted.resize(now.size());
    return difference(now, wanted, area);
}

}  // namespace hanji::server
