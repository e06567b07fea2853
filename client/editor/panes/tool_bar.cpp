#include "client/editor/panes/tool_bar.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/mouse.hpp"
#include "client/editor/modes/shape_actions.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

constexpr int full_width = 80;

/// Sets a group of buttons off from the one before, with its name if there is room.
void add_heading(ButtonRow& row, const Context& context, std::string_view name) {
    constexpr int width_with_names = 96;
    const Click nothing = [](Editor& /*editor*/, bool /*right_button*/) {};
    if (row.used() > 0) row.add(" │", theme::bar_faint, nothing);
    if (context.screen().width >= width_with_names)
        row.add(fmt::format(" {}:", name), theme::bar_faint, nothing);
}

void add_tools(ButtonRow& row, const Context& context, std::size_t first, std::size_t end) {
    const bool roomy = context.screen().width >= full_width;
    for (std::size_t index = first; index < end; ++index) {
        const ToolSpec& spec = tool_table()[index];
        const bool chosen = index == context.tools.present_index();
        const std::string key = context.key_of(spec.action);
        const std::size_t letter = key.size() == 5 && key.starts_with("Alt-")
                                       ? ascii_lower(spec.label).find(ascii_lower(key).back())
                                       : std::string::npos;
        const Click choose = running([index](Context& clicked) {
            if (clicked.tools.present_index() == index)
                return clicked.tools.present().next_option();
            clicked.tools.choose(index);
        });
        row.skip(1);
        if (roomy || chosen) {
            row.add(std::string(spec.label), chosen ? theme::chosen : theme::bar, choose,
                    static_cast<int>(letter));
        } else {
            row.add(
                letter == std::string::npos ? std::string(spec.label.substr(0, 1)) : key.substr(4),
                theme::bar, choose);
        }
    }
}

/// In place of the painting tools, while shapes are selected.
void add_shape_actions(ButtonRow& row, const Context& context) {
    const bool roomy = context.screen().width >= full_width;
    const auto add = [&](std::string_view label, Click click) {
        row.skip(1);
        row.add(roomy ? fmt::format(" {} ", label) : std::string(label.substr(0, 4)), theme::button,
                std::move(click));
    };
    const std::size_t boxes = context.shapes.boxes().size();
    add(boxes > 1 ? "Arrange" : "Label", running(boxes > 1 ? "arrange-shapes" : "label-shape"));
    add(boxes > 0 ? "Style" : "Dashes", running("restyle-shapes"));
    if (boxes > 0) {
        add("Duplicate", running("duplicate-shapes"));
        add("Frame", running("frame-shapes"));
        if (roomy) add("Tidy", running("tidy-shapes"));
        if (roomy) add("Copy", running("copy-selection"));
    } else {
        add("Heads", running(change_heads));
    }
    add("Delete", running(remove_shapes));
}

/// In place of the tools, while there is a selection or a floating block.
void add_block_actions(ButtonRow& row, const Context& context) {
    const bool roomy = context.screen().width >= 64;
    const auto add = [&](std::string_view label, Click click) {
        row.skip(1);
        row.add(roomy ? fmt::format(" {} ", label) : std::string(label), theme::button,
                std::move(click));
    };
    if (context.gesture) {
        add("Drop", running([](Context& clicked) { clicked.gesture.commit(); }));
        add(context.clipboard.opacity() == Opacity::opaque ? "Tab: opaque" : "Tab: transparent",
            running([](Context& clicked) { clicked.clipboard.toggle_opacity(); }));
        add("Cancel", running([](Context& clicked) { clicked.gesture.cancel(); }));
        return;
    }
    add("Copy", running("copy-selection"));
    add("Cut", running("cut-selection"));
    add("Paste", running("paste-clipboard"));
    if (roomy) add("Move", running("move-selection"));
    add(roomy ? "Flip↔" : "↔", running("flip-across"));
    add(roomy ? "Flip↕" : "↕", running("flip-down"));
    add("Fill", running([](Context& clicked) { clicked.selection.fill(); }));
    add("Tint", running([](Context& clicked) { clicked.selection.tint(); }));
    add("Erase", running([](Context& clicked) { clicked.selection.erase(); }));
}

}  // namespace

void ToolBar::draw(Surface& surface) const {
    fill_bar(surface, context().screen().height - bar_rows);
}

std::vector<Button> ToolBar::buttons() const {
    ButtonRow row(context().screen().height - bar_rows);
    const bool has_block = (context().selection && !mouse_.is_selecting()) ||
                           (context().gesture && context().gesture->is_floating_block());
    const bool has_shapes = context().shapes.has_boxes() || context().shapes.connector() != nullptr;
    if (has_block && !has_shapes) {
        add_block_actions(row, context());
        return std::move(row).take();
    }
    add_heading(row, context(), "Diagram");
    add_tools(row, context(), 0, diagram_tool_count);
    if (has_shapes && !context().gesture) {
        add_heading(row, context(), "Selected");
        add_shape_actions(row, context());
    } else {
        add_heading(row, context(), "Paint");
        add_tools(row, context(), diagram_tool_count, tool_table().size());
    }
    return std::move(row).take();
}

}  // namespace hanji::editor
