#include "client/editor/panes/layers_pane.hpp"

#include "client/editor/editor.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

constexpr int layers_width = 24;
constexpr int button_rows = 3;

Click doing(LayerAction action) {
    return running([=](Context& context) { context.studio.change_layer(action); });
}

Click asking(LayerAction action) {
    return running([=](Context& context) { context.studio.ask_layer_name(action); });
}

LayerAction hide_or_show(const Layer& layer) {
    return layer.is_hidden ? LayerAction::show : LayerAction::hide;
}

LayerAction lock_or_unlock(const Layer& layer) {
    return layer.is_locked ? LayerAction::unlock : LayerAction::lock;
}

/// As much of the text as fits, with blanks after it.
std::string fitted(std::string_view text, int width) {
    Surface line({std::max(width, 1), 1});
    line.write({}, text, {}, width);
    return line.row_text(0);
}

}  // namespace

Rect LayersPane::area() const {
    if (!is_open()) return {};
    const int right = context().screen().width - neighbour_.area().width();
    return {right - std::min(layers_width, right / 2), 0, right, context().bars_top()};
}

Rect LayersPane::list_area() const {
    const Rect pane = area();
    const int most = std::max(1, pane.height() - button_rows - 3);
    const int rows = std::min(most, static_cast<int>(context().studio.structure().layers.size()));
    return {pane.left + 2, 1, pane.right - 1, 1 + rows};
}

void LayersPane::step(Point direction, bool with_shift) {
    if (direction.y == 0) return context().studio.step_frame(direction.x);
    if (!with_shift) return context().studio.step_layer(-direction.y);
    context().studio.change_layer(direction.y < 0 ? LayerAction::raise : LayerAction::lower);
}

void LayersPane::add_layer_buttons(std::vector<PaneButton>& all) const {
    const Studio& studio = context().studio;
    const auto& layers = studio.structure().layers;
    const Rect list = list_area();
    const int present = static_cast<int>(studio.structure().index_of(studio.layer()));
    const int top = std::min(static_cast<int>(layers.size()) - 1, present + list.height() - 1);
    for (int row = 0; row < list.height(); ++row) {
        const Layer& layer = layers[top - row];
        const auto switching = [&](LayerAction action) {
            Command command = layer_command(action, layer.name);
            command.destination.layer = layer.id;
            return running([command](Context& context) { context.send(command); });
        };
        const Point at{list.left, list.top + row};
        all.push_back({at, layer.is_hidden ? "○ " : "● ",
                       layer.is_hidden ? theme::panel_faint : theme::panel,
                       switching(hide_or_show(layer))});
        all.push_back({at + Point{2, 0}, layer.is_locked ? "L " : "· ",
                       layer.is_locked ? theme::panel_key : theme::panel_faint,
                       switching(lock_or_unlock(layer))});
        all.push_back(
            {at + Point{4, 0},
             fitted(layer.name + (layer.is_reference ? " (trace)" : ""), list.width() - 4),
             top - row == present ? theme::chosen : theme::panel,
             running([id = layer.id](Context& context) {
                 context.studio.go_to({id, context.studio.plane().frame});
             })});
    }
}

std::vector<PaneButton> LayersPane::buttons() const {
    std::vector<PaneButton> all;
    if (area().empty()) return all;
    add_layer_buttons(all);
    const Layer& layer = context().studio.layer();
    const Rect list = list_area();
    Point next{list.left, list.bottom + 1};
    const auto add = [&](std::string_view label, char key, Click click) {
        if (next.x + text_width(label) >= area().right) next = {list.left, next.y + 1};
        all.push_back(
            {next, std::string(label), theme::button, std::move(click), key_column(label, key)});
        next.x = all.back().area().right + 1;
    };
    add("Add", 'A', asking(LayerAction::add));
    add("Name", 'N', asking(LayerAction::name));
    add(layer.is_hidden ? "Show" : "Hide", layer.is_hidden ? 'h' : 'H', doing(hide_or_show(layer)));
    add(layer.is_locked ? "Unlock" : "Lock", layer.is_locked ? 'l' : 'L',
        doing(lock_or_unlock(layer)));
    add("Up", 'U', doing(LayerAction::raise));
    add("Down", 'D', doing(LayerAction::lower));
    add("Merge", 'M', doing(LayerAction::merge));
    add("Remove", 'R', doing(LayerAction::remove));
    add("Trace", 'T', running("trace-picture"));
    add("Credits", 'C', running("credits"));
    return all;
}

void LayersPane::draw(Surface& surface) const {
    const Rect pane = area();
    if (pane.empty()) return;
    fill_side(surface, pane);
    surface.write({pane.left + 2, 0}, "Layers", has_keys() ? theme::panel_key : theme::panel_faint,
                  pane.right);
    const std::string hint =
        has_keys() ? "Esc goes back" : context().key_of("layers-pane") + " for keys";
    surface.write({pane.left + 2, pane.bottom - 1}, hint, theme::panel_faint, pane.right);
}

}  // namespace hanji::editor
