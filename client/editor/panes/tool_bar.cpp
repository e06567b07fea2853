#include "client/editor/panes/tool_bar.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/mouse.hpp"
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
        const Click choose =
            running([index](Context& clicked) { clicked.tools.choose_by_click(index); });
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

/// As roomily as they fit.
void add_offers(ButtonRow& row, const std::vector<Offer>& offers, int width) {
    int spare = width - row.used();
    for (const Offer& offer : offers) spare -= 1 + text_width(offer.label);
    const std::string_view padding = spare >= 2 * std::ssize(offers) ? " " : "";
    for (const Offer& offer : offers) {
        const std::string_view label = spare >= 0 ? offer.label : offer.short_label;
        if (label.empty()) continue;
        row.skip(1);
        row.add(fmt::format("{0}{1}{0}", padding, label), theme::button, offer.click);
    }
}

}  // namespace

bool ToolBar::has_block() const {
    const bool has_cells = (context().selection && !mouse_.is_selecting()) ||
                           (context().gesture && context().gesture->is_floating_block());
    return has_cells && !has_shapes();
}

bool ToolBar::has_shapes() const {
    return context().shapes.has_boxes() || context().shapes.connector() != nullptr;
}

std::vector<Offer> ToolBar::offers() const {
    if (has_block()) return block_offers(context());
    return has_shapes() && !context().gesture ? shape_offers(context()) : std::vector<Offer>();
}

void ToolBar::draw(Surface& surface) const {
    fill_bar(surface, context().bars_top());
}

std::vector<PaneButton> ToolBar::buttons() const {
    ButtonRow row(context().bars_top());
    if (has_block()) {
        add_offers(row, offers(), context().screen().width);
        return std::move(row).take();
    }
    add_heading(row, context(), "Diagram");
    add_tools(row, context(), 0, diagram_tool_count);
    if (const std::vector<Offer> offered = offers(); !offered.empty()) {
        add_heading(row, context(), "Selected");
        add_offers(row, offered, context().screen().width);
    } else {
        add_heading(row, context(), "Paint");
        add_tools(row, context(), diagram_tool_count, tool_table().size());
    }
    return std::move(row).take();
}

}  // namespace hanji::editor
