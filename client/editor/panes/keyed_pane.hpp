#pragma once

#include "client/editor/panes/pane.hpp"
#include "client/input/events.hpp"

namespace hanji::editor {

/// A pane that can take the keyboard. Its buttons' underlined letters are then their keys.
class KeyedPane : public Pane {
public:
    using Pane::Pane;

    bool is_open() const { return is_open_; }
    bool has_keys() const { return has_keys_; }
    /// Opens it and gives it the keys, or if it has them, closes it.
    void toggle() { is_open_ = has_keys_ = !has_keys_; }
    void release_keys() { has_keys_ = false; }

    /// Esc and Enter give the keys back.
    void press(KeyPress press, Editor& editor);

protected:
    /// For an arrow key.
    virtual void step(Point direction, bool with_shift) = 0;
    /// The column of a button's key in its text, or -1 while the pane does not have the keys.
    int key_column(std::string_view text, char key) const;

private:
    bool is_open_ = false;
    bool has_keys_ = false;
};

}  // namespace hanji::editor
