#pragma once

#include <span>
#include <string>

#include "common/drawing/command.hpp"

namespace hanji::editor {

class Context;

enum class Tool : std::uint8_t {
    text,
    box,
    line,
    arrow,
    pencil,
    eraser,
    stroke,
    rect,
    oval,
    fill,
    pick,
    half,
    shade,
    tint
};

/// What the tools draw with, besides the pen.
struct ToolSettings {
    LineStyle line_style = LineStyle::single;
    bool filled = false;
    /// The shade brush lightens, and the half-block brush erases.
    bool takes_away = false;
    /// The half of the cursor's cell that the half-block brush is on.
    bool lower_half = false;
    /// A box begun by key starts as large as the last one.
    Size last_box{1, 1};
    std::size_t glyph_set = 0;
};

struct ToolSpec {
    enum class Kind : std::uint8_t {
        text,
        shape,  ///< Goes from one point to another.
        brush,  ///< Acts on each cell that it passes.
        click,
    };

    Tool tool;
    std::string_view label;
    /// The action that chooses it.
    std::string_view action;
    Kind kind;
    bool uses_brush;
};

/// In the order of Tool.
std::span<const ToolSpec> tool_table();
const ToolSpec& spec_of(Tool tool);

/// The setting of the present tool that Tab changes, or nothing.
std::string tool_option(const Context& context);
void change_tool_option(Context& context);

void begin_shape(Context& context);
void begin_brush(Context& context, bool other_button);
/// Uses the present tool at the cursor: begins a gesture, or does what a click does.
void use_tool(Context& context, bool other_button = false);

/// The glyphs for F1 to F10.
std::span<const std::u32string_view> glyph_sets();

}  // namespace hanji::editor
