#include "client/editor/panes/keyed_pane.hpp"

#include "client/view/widgets.hpp"

namespace hanji::editor {

void KeyedPane::press(KeyPress press, Editor& editor) {
    if (press.is(key::escape) || press.is(key::enter)) return release_keys();
    if (const auto direction = direction_of(press)) return step(*direction, press.modifiers != 0);
    for (const PaneButton& button : buttons()) {
        if (button.key_column >= 0 &&
            to_lower(button.text[button.key_column]) == to_lower(press.code))
            return button.on_click(editor, /*right_button=*/false);
    }
}

int KeyedPane::key_column(std::string_view text, char key) const {
    return has_keys_ ? static_cast<int>(text.find(key)) : -1;
}

}  // namespace hanji::editor
