#include "client/editor/context.hpp"

namespace hanji::editor {

void Context::update(Time now, Size screen) {
    now_ = now;
    screen_ = screen;
    room_ = handle_.view();
    notices.set_time(now);
}

bool Context::send(Command command) {
    if (!typing.is_in_word(command)) typing.end_run();
    // A warning stays while the user types on, or it would be gone before it was read.
    const Notices::Notice* shown = notices.shown();
    if (shown == nullptr || !shown->is_warning || command.verb != Verb::put) notices.clear();
    if (open_step_ != 0) command.step_token = open_step_;
    if (const auto sent = handle_.try_send(std::move(command)); !sent) {
        notices.warn(sent.error().message);
        return false;
    }
    room_ = handle_.view();
    return true;
}

bool Context::begin_step() {
    if (open_step_ != 0) return false;
    open_step_ = new_step();
    return true;
}

void Context::move_to(Point place) {
    typing.end_run();
    cursor.jump_to(place);
}

}  // namespace hanji::editor
