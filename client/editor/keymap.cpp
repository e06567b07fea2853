#include "client/editor/keymap.hpp"

#include <algorithm>

#include "common/script/scanner.hpp"

namespace hanji::editor {

const Action* find_action(std::string_view name) {
    for (const ActionGroup& group : action_groups()) {
        const auto found = std::ranges::find(group.actions, name, &Action::name);
        if (found != group.actions.end()) return &*found;
    }
    return nullptr;
}

Keymap Keymap::standard() {
    Keymap keymap;
    for (const ActionGroup& group : action_groups()) {
        for (const Action& action : group.actions) {
            for (Scanner keys(action.keys); !keys.at_end();) {
                if (const auto press = KeyPress::parse(keys.word()))
                    keymap.bindings_.emplace_back(*press, &action);
            }
        }
    }
    return keymap;
}

const Action* Keymap::action_of(KeyPress press) const {
    const auto found =
        std::ranges::find(bindings_, press, [](const auto& binding) { return binding.first; });
    return found == bindings_.end() ? nullptr : found->second;
}

std::vector<std::string> Keymap::keys_of(std::string_view action) const {
    std::vector<std::string> names;
    for (const auto& [press, bound] : bindings_) {
        if (bound->name == action) names.push_back(press.name());
    }
    return names;
}

std::string Keymap::key_of(std::string_view action) const {
    const auto names = keys_of(action);
    return names.empty() ? std::string(action) : names.front();
}

}  // namespace hanji::editor
