#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/widgets.hpp"
#include "common/script/parser.hpp"

namespace hanji::editor {
namespace {

class TextDialog : public Dialog {
public:
    explicit TextDialog(TextPanel panel) : panel_(std::move(panel)) {}

    bool handle(const InputEvent& event, Context& /*context*/) override {
        return panel_.handle(event);
    }
    void draw(Surface& surface, const Context& /*context*/) override { panel_.draw(surface); }

private:
    TextPanel panel_;
};

}  // namespace

void open_text(Context& context, std::string title, std::vector<std::string> lines) {
    context.dialog.open(
        std::make_unique<TextDialog>(TextPanel(std::move(title), std::move(lines))));
}

void open_help(Context& context) {
    std::vector<std::string> lines = {
        "Typing writes at the cursor. To draw, click a tool and drag, or press",
        "Alt and the tool's letter: Alt-B and a word makes a box. If your terminal",
        fmt::format("keeps a key for itself, the menu has every action: {}.",
                    context.key_of("menu")),
        "",
        "Arrows\tMove; with Ctrl, leap; with Shift, select",
        "Home End PgUp PgDn\tMove further",
        "Enter\tStart or finish drawing; after text, the next row",
        "Tab\tChange the tool's style; in a table, the next cell",
        "Esc\tCancel; then back to the text tool",
        "",
        "A click selects a box or a connector, and a right click one more box.",
        "Drag it to move it, or drag a wall, a corner or a connector's end.",
        "",
        "Arrows\tMove what is selected; with Shift, resize it",
        "Enter, Delete\tLabel it, remove it",
        "Tab\tSelect the next box, or change the connector's heads",
    };
    for (const ActionGroup& group : action_groups()) {
        lines.insert(lines.end(), {"", std::string(group.title)});
        for (const Action& action : group.actions) {
            if (context.options().keymap.is_withheld(action.name)) continue;
            const auto keys = context.options().keymap.keys_of(action.name);
            lines.push_back(fmt::format(
                "{}\t{}",
                keys.empty() ? std::string(action.name) : fmt::to_string(fmt::join(keys, " ")),
                action.summary));
        }
    }
    lines.insert(lines.end(), {"", fmt::format("Commands, after {}", context.key_of("prompt"))});
    for (const WordHelp& word : script_words())
        lines.push_back(fmt::format("{}: {}", word.usage, word.summary));
    open_text(context, "Hanji help", std::move(lines));
}

}  // namespace hanji::editor
