#include "client/editor/gesture.hpp"

#include "client/editor/state.hpp"

namespace hanji::editor {
namespace {

void pick_up(State& state) {
    const Cell cell = state.canvas().shown(state.cursor);
    state.pen = cell.style();
    state.settings.brush = cell.glyph();
    state.tell(fmt::format("Picked up '{}', {} on {}", cell.glyph().text(),
                           state.pen.foreground.name(), state.pen.background.name()));
    if (state.tool_before != Tool::pick) state.tool = state.tool_before;
}

}  // namespace

void use_tool(State& state, bool other_button) {
    state.typing = {};
    state.selection.reset();
    const ToolSpec::Kind kind = spec_of(state.tool).kind;
    if (kind == ToolSpec::Kind::shape) begin_shape(state);
    if (kind == ToolSpec::Kind::brush) begin_brush(state, other_button);
    if (state.tool == Tool::fill)
        state.send(
            make_command(Verb::fill, {state.cursor}, state.settings.brush.text(), state.pen));
    if (state.tool == Tool::pick) pick_up(state);
}

void commit_gesture(State& state) {
    if (!state.gesture) return;
    const std::uint32_t step = state.new_step();
    std::vector<Command> commands = state.gesture->commands(state);
    const std::unique_ptr<Gesture> gesture = std::move(state.gesture);
    for (Command& command : commands) {
        command.step_token = step;
        if (!state.send(std::move(command))) return;
    }
    gesture->committed(state);
}

void cancel_gesture(State& state) {
    if (const std::unique_ptr<Gesture> gesture = std::move(state.gesture))
        state.move_to(gesture->start);
}

}  // namespace hanji::editor
