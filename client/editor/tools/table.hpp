#pragma once

#include <memory>
#include <span>

#include "client/editor/tools/tool.hpp"

namespace hanji::editor {

class Toolbox;

using ToolMaker = std::unique_ptr<Tool>(Context&, Toolbox&);

/// A row of the table of tools, from which the tool bar, the keys and the help come.
struct ToolSpec {
    std::string_view label;
    /// The action that chooses it, with its standard keys.
    std::string_view action;
    std::string_view keys;
    std::string_view summary;
    ToolMaker* make;
};

/// The text tool comes first, then the other tools for diagrams, and then those for painting.
std::span<const ToolSpec> tool_table();
inline constexpr std::size_t diagram_tool_count = 4;

ToolMaker make_text_tool, make_fill_tool, make_pick_tool;
ToolMaker make_box_tool, make_line_tool, make_arrow_tool, make_stroke_tool, make_rect_tool,
    make_oval_tool;
ToolMaker make_pencil_tool, make_eraser_tool, make_half_block_tool, make_shade_tool, make_tint_tool;

}  // namespace hanji::editor
