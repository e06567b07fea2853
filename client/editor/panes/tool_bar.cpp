#include "client/editor/panes/tool_bar.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/mouse.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

void add_tools(ButtonRow& row, const Context& context) {
    constexpr int full_width = 78;
    const bool roomy = context.screen().width >= full_width;
    for (std::size_t index = 0; index < tool_table().size(); ++index) {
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
    if (has_block) {
        add_block_actions(row, context());
    } else {
        add_tools(row, context());
    }
    return std::move(row).take();
}

}  // namespace hanji::editor
