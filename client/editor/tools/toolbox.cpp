#include "client/editor/tools/toolbox.hpp"

#include <array>

#include "client/editor/context.hpp"
#include "common/drawing/table.hpp"

namespace hanji::editor {
namespace {

using Kind = ToolSpec::Kind;

constexpr auto tools = std::to_array<ToolSpec>({
    {Tool::text, "Text", "text-tool", Kind::text, false},
    {Tool::box, "Box", "box-tool", Kind::shape, false},
    {Tool::line, "Line", "line-tool", Kind::shape, false},
    {Tool::arrow, "Arrow", "arrow-tool", Kind::shape, false},
    {Tool::pencil, "Pencil", "pencil-tool", Kind::brush, true},
    {Tool::eraser, "Eraser", "eraser-tool", Kind::brush, false},
    {Tool::stroke, "Stroke", "stroke-tool", Kind::shape, true},
    {Tool::rect, "Rect", "rect-tool", Kind::shape, true},
    {Tool::oval, "Oval", "oval-tool", Kind::shape, true},
    {Tool::fill, "Fill", "fill-tool", Kind::click, true},
    {Tool::pick, "Pick", "pick-tool", Kind::click, false},
    {Tool::half, "Half", "half-tool", Kind::brush, false},
    {Tool::shade, "Shade", "shade-tool", Kind::brush, false},
    {Tool::tint, "Tint", "tint-tool", Kind::brush, false},
});

// The first ten are all in code page 437.
constexpr auto sets = std::to_array<std::u32string_view>({
    U"░▒▓█▀▄▌▐■·",
    U"┌┐└┘─│├┤┴┬",
    U"╔╗╚╝═║╠╣╩╦",
    U"╒╕╘╛═│╞╡╧╤",
    U"╓╖╙╜─║╟╢╨╥",
    U"┼╬╪╫ΦΘ¢£Ö∩",
    U"☺☻♥♦♣♠≡⌂♫☼",
    U"↑↓→←▲▼►◄↕↔",
    U"«»≥≤⌐¬²÷±°",
    U"παΣσΩδµτ⌠⌡",
    U"▘▝▖▗▚▞▛▜▙▟",
    U"┏┓┗┛━┃┣┫┻┳",
    U"╭╮╰╯╱╲╳┄┆•",
});

std::span<const std::string_view> style_names() {
    return find_command(Verb::box)->parameters.back().choices;
}

}  // namespace

std::span<const ToolSpec> tool_table() {
    return tools;
}

const ToolSpec& spec_of(Tool tool) {
    return tools.at(static_cast<std::size_t>(tool));
}

std::string tool_option(const Context& context) {
    const ToolSettings& settings = context.settings;
    switch (context.tool) {
        case Tool::box:
        case Tool::line:
        case Tool::arrow:
            return std::string(style_names()[static_cast<std::size_t>(settings.line_style)]);
        case Tool::rect:
        case Tool::oval: return settings.filled ? "filled" : "outline";
        case Tool::half: return settings.takes_away ? "erase" : "paint";
        case Tool::shade: return settings.takes_away ? "lighter" : "darker";
        default: return {};
    }
}

void change_tool_option(Context& context) {
    ToolSettings& settings = context.settings;
    switch (context.tool) {
        case Tool::box:
        case Tool::line:
        case Tool::arrow:
            settings.line_style = static_cast<LineStyle>(
                (static_cast<std::size_t>(settings.line_style) + 1) % style_names().size());
            break;
        case Tool::rect:
        case Tool::oval: settings.filled = !settings.filled; break;
        case Tool::half:
        case Tool::shade: settings.takes_away = !settings.takes_away; break;
        default: break;
    }
}

std::span<const std::u32string_view> glyph_sets() {
    return sets;
}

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
    context.typing.end_run();
    context.selection.clear();
    const ToolSpec::Kind kind = spec_of(context.tool).kind;
    if (kind == ToolSpec::Kind::shape) begin_shape(context);
    if (kind == ToolSpec::Kind::brush) begin_brush(context, other_button);
    if (context.tool == Tool::fill)
        context.send(make_command(Verb::fill, {context.cursor.place()}, context.pen.brush.text(),
                                  context.pen.style));
    if (context.tool == Tool::pick) pick_up(context);
}

}  // namespace hanji::editor
