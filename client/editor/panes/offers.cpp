#include "client/editor/panes/offers.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/shape_actions.hpp"
#include "client/editor/panes/button_row.hpp"

namespace hanji::editor {

std::vector<Offer> shape_offers(const Context& context) {
    const Offer label{"Label", "Labe", running("label-shape")};
    const Offer remove{"Delete", "Dele", running(remove_shapes)};
    const std::size_t boxes = context.shapes.boxes().size();
    if (boxes == 0) {
        return {label,
                {"Dashes", "Dash", running("restyle-shapes")},
                {"Heads", "Head", running(change_heads)},
                remove};
    }
    return {boxes > 1 ? Offer{"Arrange", "Arra", running("arrange-shapes")} : label,
            {"Style", "Styl", running("restyle-shapes")},
            {"Duplicate", "Dupl", running("duplicate-shapes")},
            {"Frame", "Fram", running("frame-shapes")},
            {"Tidy", "", running("tidy-shapes")},
            {"Copy", "", running("copy-selection")},
            remove};
}

std::vector<Offer> block_offers(const Context& context) {
    if (context.gesture) {
        const std::string_view opacity =
            context.clipboard.opacity() == Opacity::opaque ? "Tab: opaque" : "Tab: transparent";
        return {{"Drop", "Drop", running([](Context& clicked) { clicked.gesture.commit(); })},
                {opacity, opacity,
                 running([](Context& clicked) { clicked.clipboard.toggle_opacity(); })},
                {"Cancel", "Cancel", running([](Context& clicked) { clicked.gesture.cancel(); })}};
    }
    return {{"Copy", "Copy", running("copy-selection")},
            {"Cut", "Cut", running("cut-selection")},
            {"Paste", "Paste", running("paste-clipboard")},
            {"Move", "", running("move-selection")},
            {"Flip↔", "↔", running("flip-across")},
            {"Flip↕", "↕", running("flip-down")},
            {"Fill", "Fill", running([](Context& clicked) { clicked.selection.fill(); })},
            {"Tint", "Tint", running([](Context& clicked) { clicked.selection.tint(); })},
            {"Erase", "Erase", running([](Context& clicked) { clicked.selection.erase(); })},
            {"Stamp", "", running("stamp-selection")}};
}

}  // namespace hanji::editor
