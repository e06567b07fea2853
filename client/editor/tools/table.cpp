#include "client/editor/tools/table.hpp"

#include <array>

namespace hanji::editor {
namespace {

constexpr auto tools = std::to_array<ToolSpec>({
    {"Text", "text-tool", "Alt-T", "Text tool; a drag selects, or moves a shape", make_text_tool},
    {"Box", "box-tool", "Alt-B", "Box tool; type at once for a box that fits", make_box_tool},
    {"Line", "line-tool", "Alt-L", "Line tool; it joins the lines it meets", make_line_tool},
    {"Arrow", "arrow-tool", "Alt-A", "Arrow tool; from box to box it finds its way",
     make_arrow_tool},
    {"Pencil", "pencil-tool", "Alt-P", "Pencil; the right button erases", make_pencil_tool},
    {"Eraser", "eraser-tool", "Alt-E", "Eraser", make_eraser_tool},
    {"Stroke", "stroke-tool", "Alt-S", "Straight line at any slope", make_stroke_tool},
    {"Rect", "rect-tool", "Alt-R", "Rectangle, outline or filled", make_rect_tool},
    {"Oval", "oval-tool", "Alt-O", "Ellipse, outline or filled", make_oval_tool},
    {"Fill", "fill-tool", "Alt-F", "Flood fill, or fill the selection", make_fill_tool},
    {"Pick", "pick-tool", "Alt-I", "Pick up the glyph and colours of a cell", make_pick_tool},
    {"Half", "half-tool", "Alt-H", "Half blocks; the right button paints the lower",
     make_half_block_tool},
    {"Shade", "shade-tool", "Alt-D", "Shade; the right button lightens", make_shade_tool},
    {"Tint", "tint-tool", "Alt-N", "Recolour, or recolour the selection", make_tint_tool},
});

}  // namespace

std::span<const ToolSpec> tool_table() {
    return tools;
}

}  // namespace hanji::editor
