#include "client/editor/modes/gesture.hpp"

#include "client/editor/context.hpp"

namespace hanji::editor {

Gesture::Gesture(Context& context) : context_(context), start_(context.cursor.place()) {}

Point Gesture::end() const {
    return context_.cursor.place();
}

void ActiveGesture::commit() {
    const std::unique_ptr<Gesture> gesture = std::move(gesture_);
    if (!gesture) return;
    const std::uint32_t step = context_.new_step();
    for (Command& command : gesture->commands()) {
        command.step_token = step;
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
