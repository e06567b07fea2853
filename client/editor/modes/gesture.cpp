#include "client/editor/modes/gesture.hpp"

#include "client/editor/context.hpp"
#include "common/drawing/following.hpp"
#include "common/drawing/table.hpp"

namespace hanji::editor {

Gesture::Gesture(Context& context) : context_(context), start_(context.cursor.place()) {}

Point Gesture::end() const {
    return context_.cursor.place();
}

void Gesture::follow(const Stage& stage) {
    start_ = followed(start_, stage);
}

Preview ActiveGesture::preview() const {
    Preview preview{context_.canvas()};
    for (const Command& command : gesture_ ? gesture_->commands() : std::vector<Command>()) {
        const auto diff = draw(preview.canvas, context_.with_hints(command));
        if (diff) preview.canvas.apply(*diff);
        if (!diff && is_diagram_command(command.verb)) preview.refusal = diff.error().message;
    }
    return preview;
}

void ActiveGesture::commit() {
    const std::unique_ptr<Gesture> gesture = std::move(gesture_);
    if (!gesture) return;
    const std::uint32_t step = context_.new_step();
    for (Command& command : gesture->commands()) {
        command.step_token = step;
        if (is_diagram_command(command.verb) && !context_.try_out(command))
            return context_.move_to(gesture->start());
        if (!context_.send(std::move(command))) return;
    }
    gesture->committed();
}

void ActiveGesture::commit_if_worth_keeping() {
    if (gesture_ && gesture_->is_worth_keeping()) commit();
}

void ActiveGesture::cancel() {
    if (const std::unique_ptr<Gesture> gesture = std::move(gesture_))
        context_.move_to(gesture->start());
}

void ActiveGesture::finish() {
    commit_if_worth_keeping();
    cancel();
}

}  // namespace hanji::editor
