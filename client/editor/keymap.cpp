#include "client/editor/keymap.hpp"

#include <algorithm>
#include <ranges>

#include "common/script/scanner.hpp"
#include "common/text/line_reader.hpp"
#include "common/text/unicode.hpp"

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

Result<> Keymap::rebind(std::string_view file) {
    LineReader lines;
    lines.feed(file);
    lines.feed({});
    while (const auto line = lines.next()) {
        HANJI_TRY(
            at_place(std::to_string(lines.line_number()),
                     line->and_then([&](std::string_view text) { return rebind_line(text); })));
    }
    if (keys_of("quit").empty()) return fail("{}: no key is left for quit", lines.line_number());
    return {};
}

Result<> Keymap::rebind_line(std::string_view line) {
    Scanner words(line);
    if (words.at_end() || trimmed(line).starts_with('#')) return {};
    const std::string_view key_name = words.word();
    const auto press = KeyPress::parse(key_name);
    if (!press)
        return fail("{} is no key; write one such as Ctrl-U, Alt-Shift-X or F5",
                    quoted_excerpt(key_name));
    if (press->is_text())
        return fail("{} types a character; add Ctrl or Alt", quoted_excerpt(key_name));

    const std::string name = ascii_lower(words.word());
    const Action* action = find_action(name);
    if (action == nullptr && name != "none")
        return fail("{} is no action; hanji keys lists them", quoted_excerpt(name));
    if (!words.at_end() && !words.word().starts_with('#'))
        return fail("a line has one key and one action");

    std::erase_if(bindings_, [&](const auto& binding) { return binding.first == *press; });
    // In front, so that hints name the user's own key.
    if (action != nullptr) bindings_.emplace(bindings_.begin(), *press, action);
    return {};
}

void Keymap::put_last(KeyPress press) {
    std::ranges::stable_partition(bindings_,
                                  [&](const auto& binding) { return binding.first != press; });
}

void Keymap::withhold(std::string_view action) {
    std::erase_if(bindings_, [&](const auto& binding) { return binding.second->name == action; });
    withheld_.push_back(find_action(action)->name);
}

bool Keymap::is_withheld(std::string_view action) const {
    return std::ranges::count(withheld_, action) > 0;
}

std::string Keymap::text() const {
    std::string lines;
    for (const ActionGroup& group : action_groups()) {
        lines += fmt::format("{}# {}\n", lines.empty() ? "" : "\n", group.title);
        for (const Action& action : group.actions) {
            auto keys = keys_of(action.name);
            if (keys.empty()) keys = {"#"};
            for (const std::string& key : keys | std::views::reverse)
                lines += fmt::format("{:<12} {:<16} # {}\n", key, action.name, action.summary);
        }
    }
    return lines;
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
