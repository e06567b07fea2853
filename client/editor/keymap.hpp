#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "common/base/result.hpp"

namespace hanji::editor {

class Editor;

/// Something that a key can do. Help and the prompt come from the same table.
struct Action {
    std::string_view name;
    /// Its standard keys, with spaces between them.
    std::string_view keys;
    std::string_view summary;
    std::function<void(Editor&)> run;
};

struct ActionGroup {
    std::string_view title;
    std::vector<Action> actions;
};

std::span<const ActionGroup> action_groups();
/// Null if there is none.
const Action* find_action(std::string_view name);

class Keymap {
public:
    static Keymap standard();

    /// Takes a file whose lines are `KEY ACTION` or `KEY none`. An error starts with its line.
    Result<> rebind(std::string_view file);
    /// The terminal is likely to keep this key, so hints name another of its action.
    void put_last(KeyPress press);
    /// Takes the action's keys away, and leaves it out of the help.
    void withhold(std::string_view action);
    bool is_withheld(std::string_view action) const;
    /// Every binding, as rebind() takes it.
    std::string text() const;

    /// Null if the key does nothing.
    const Action* action_of(KeyPress press) const;
    /// The names of the keys for an action, the main one first.
    std::vector<std::string> keys_of(std::string_view action) const;
    /// The name of its main key, or of the action itself if it has none.
    std::string key_of(std::string_view action) const;

private:
    Result<> rebind_line(std::string_view line);
    std::vector<std::pair<KeyPress, const Action*>> bindings_;
    std::vector<std::string_view> withheld_;
};

}  // namespace hanji::editor
