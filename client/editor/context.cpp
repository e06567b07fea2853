#include "client/editor/context.hpp"

namespace hanji::editor {
namespace {

constexpr Duration notice_time = std::chrono::seconds(4);

}  // namespace

bool Context::send(Command command) {
    if (command.step_token == 0 || command.step_token != typing.token) typing = {};
    if (!notice.is_warning || command.verb != Verb::put) notice = {};
    if (open_step != 0) command.step_token = open_step;
    if (const auto sent = handle.try_send(std::move(command)); !sent) {
        warn(sent.error().message);
        return false;
    }
    room = handle.view();
    return true;
}

void Context::move_to(Point place) {
    typing = {};
    place_cursor(place);
    margin = cursor.x;
}

void Context::place_cursor(Point place) {
    following = false;
    cursor = canvas().bounds().nearest(place);
    viewport.reveal(Rect::at(cursor, {canvas().shown(cursor).is_left_half() ? 2 : 1, 1}));
}

void Context::set_tool(Tool chosen) {
    if (gesture && gesture->is_worth_keeping()) commit_gesture(*this);
    cancel_gesture(*this);
    if (chosen != tool) tool_before = std::exchange(tool, chosen);
    settings.takes_away = false;
    selection.reset();
    typing = {};
    notice = {};
}

void Context::tell(std::string text) {
    notice = {std::move(text), now + notice_time};
}

void Context::warn(std::string text) {
    notice = {std::move(text), now + 2 * notice_time, true};
}

}  // namespace hanji::editor
