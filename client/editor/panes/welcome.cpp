#include "client/editor/panes/welcome.hpp"

#include "client/editor/context.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/find.hpp"

namespace hanji::editor {
namespace {

struct FirstStep {
    std::string keys;
    std::string_view effect;
};

std::vector<FirstStep> first_steps(const Context& context) {
    std::vector<FirstStep> steps = {{"Type", "write at the cursor"}};
    // A page may be on a phone, without keys.
    if (!context.options().has_bars) {
        steps.push_back({"Drag", "draw with a tool"});
    } else if (context.has_shapes()) {
        steps.push_back({context.key_of("box-tool"), "start a box, then type"});
        steps.push_back({context.key_of("box-right"), "add a connected box"});
        steps.push_back({"Drag", "move a box and its arrows"});
    } else {
        steps.push_back({context.key_of("pencil-tool"), "paint, by dragging"});
        steps.push_back({context.key_of("colours"), "choose colours"});
    }
    if (context.has_shapes()) steps.push_back({"Paste", "a diagram, Mermaid or DOT"});
    if (context.options().has_bars)
        steps.push_back({context.key_of("menu"), "find everything else"});
    return steps;
}

}  // namespace

void Welcome::update() {
    if (has_seen_content_) return;
    const Artwork& artwork = context().room().artwork;
    has_seen_content_ = !artwork.is_plain() || artwork.canvas().is_letter_canvas() ||
                        has_content(artwork.canvas(), artwork.canvas().bounds());
}

void Welcome::draw(Surface& surface) const {
    const RoomView& room = context().room();
    if (has_seen_content_ || context().gesture || context().selection || room.loading ||
        room.role == Role::viewer)
        return;
    const std::vector<FirstStep> steps = first_steps(context());
    int keys_width = 0;
    int effect_width = 0;
    for (const auto& [keys, effect] : steps) {
        keys_width = std::max(keys_width, text_width(keys) + 2);
        effect_width = std::max(effect_width, text_width(effect));
    }
    const Viewport& viewport = context().cursor.viewport();
    const Rect area = viewport.area();
    const Size size{keys_width + effect_width, static_cast<int>(steps.size())};
    const auto around = [&](Point middle) {
        return Rect::at(middle - Point{size.width / 2, size.height / 2}, size);
    };
    // On a large screen the canvas's edge would run through the middle.
    Rect block =
        around(viewport.to_screen((viewport.visible() & context().canvas().bounds()).centre()));
    if (!area.contains(block)) block = around(area.centre());
    if (!area.contains(block)) return;
    surface.fill(block.grown(2, 1) & area, Cell());
    for (Point place = block.origin(); const auto& [keys, effect] : steps) {
        surface.write(place, keys, theme::faint.with(Style::bold));
        surface.write(place + Point{keys_width, 0}, effect, theme::faint);
        ++place.y;
    }
}

}  // namespace hanji::editor
