#include "client/editor/modes/gesture.hpp"

#include "client/editor/context.hpp"

namespace hanji::editor {
namespace {

void pick_up(Context& context) {
    const Cell cell = context.canvas().shown(context.cursor.place());
    context.pen.style = cell.style();
    context.pen.brush = cell.glyph();
    context.notices.tell(fmt::format("Picked up '{}', {} on {}", cell.glyph().text(),
                                     context.pen.style.foreground.name(),
                                     context.pen.style.background.name()));
    if (context.tool_before != Tool::pick) context.tool = context.tool_before;
}

}  // namespace

void use_tool(Context& context, bool other_button) {
    context.typing = {};
    context.selection.reset();
    const ToolSpec::Kind kind = spec_of(context.tool).kind;
    if (kind == ToolSpec::Kind::shape) begin_shape(context);
    if (kind == ToolSpec::Kind::brush) begin_brush(context, other_button);
    if (context.tool == Tool::fill)
        context.send(make_command(Verb::fill, {context.cursor.place()}, context.pen.brush.text(),
                                  context.pen.style));
    if (context.tool == Tool::pick) pick_up(context);
}

void commit_gesture(Context& context) {
    if (!context.gesture) return;
    const std::uint32_t step = context.new_step();
    std::vector<Command> commands = context.gesture->commands(context);
    const std::unique_ptr<Gesture> gesture = std::move(context.gesture);
    for (Command& command : commands) {
        command.step_token = step;
        if (!context.send(std::move(command))) return;
    }
    gesture->committed(context);
}

void cancel_gesture(Context& context) {
    if (const std::unique_ptr<Gesture> gesture = std::move(context.gesture))
        context.move_to(gesture->start);
}

}  // namespace hanji::editor
