#include "client/editor/modes/brush_actions.hpp"

#include <array>

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "common/drawing/brushwork.hpp"

namespace hanji::editor {
namespace {

void resize_brush(Context& context, int by) {
    std::uint8_t& size = context.brushes.brush.size;
    size = static_cast<std::uint8_t>(std::clamp(size + by, 1, max_brush_size));
    context.notices.tell(fmt::format("The brush is {0}x{0}", size));
}

/// Goes round the values of `choice`, and tells the words for the new one.
template <class Choice>
void next_choice(Context& context, Choice& choice, std::initializer_list<const char*> words) {
    const std::size_t next = (static_cast<std::size_t>(choice) + 1) % words.size();
    choice = static_cast<Choice>(next);
    context.notices.tell(std::data(words)[next]);
}

}  // namespace

std::string brush_state(Brush brush) {
    constexpr std::array mirrors = {"", "mirror ↔", "mirror ↕", "mirror ↔↕"};
    constexpr std::array paints = {"", "fg only", "bg only"};
    std::vector<std::string> parts = {brush.size > 1 ? fmt::format("size {}", brush.size) : "",
                                      mirrors.at(static_cast<std::size_t>(brush.mirror)),
                                      paints.at(static_cast<std::size_t>(brush.paints))};
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, ", "));
}

void grow_brush(Context& context) {
    resize_brush(context, 1);
}

void shrink_brush(Context& context) {
    resize_brush(context, -1);
}

void next_mirror(Context& context) {
    next_choice(context, context.brushes.brush.mirror,
                {"No mirror", "Mirroring left and right", "Mirroring top and bottom",
                 "Mirroring both ways"});
}

void next_paints(Context& context) {
    next_choice(context, context.brushes.brush.paints,
                {"Painting whole cells", "Painting only foregrounds", "Painting only backgrounds"});
}

void stamp_selection(Context& context) {
    const auto grabbed = context.brushes.grab(context.canvas(), context.selection.target());
    if (!grabbed) return context.notices.warn(grabbed.error().message);
    const auto tools = tool_table();
    context.tools.choose(std::ranges::find(tools, &make_pencil_tool, &ToolSpec::make) -
                         tools.begin());
    context.pen.uses_stamp = true;
    const Size size = context.brushes.stamp()->size();
    context.notices.tell(fmt::format("The pencil stamps these {}x{}", size.width, size.height));
}

void replace_colour_at_cursor(Context& context) {
    const Cell cell = context.cell_at(context.cursor.place());
    Brush brush = context.brushes.brush;
    Style pen = context.pen.style;
    if (cell.glyph().is(' ') && brush.paints == Brush::Paints::foreground)
        return context.notices.warn("A space has no foreground to replace");
    const bool is_background = cell.glyph().is(' ') || brush.paints == Brush::Paints::background;
    const Colour old = is_background ? cell.style().background : cell.style().foreground;
    // Otherwise "default" would name the default foreground.
    if (is_background && old.is_default() && brush.paints == Brush::Paints::all) {
        brush.paints = Brush::Paints::background;
        pen.background = pen.foreground;
    }
    const Rect area = context.selection ? context.selection.target() : context.canvas().bounds();
    const Command command =
        make_command(Verb::replace_colour, {area.origin(), area.last()}, old.name(), pen);
    if (!context.send(with_brush(command, brush))) return;
    const Colour fresh =
        brush.paints == Brush::Paints::background ? pen.background : pen.foreground;
    context.notices.tell(fmt::format("Replaced {} with {}", old.name(), fresh.name()));
}

}  // namespace hanji::editor
