#pragma once

#include <string>

#include "client/input/events.hpp"
#include "common/drawing/command.hpp"

namespace hanji::editor {

class Context;

enum class Trigger : std::uint8_t { key, left_button, right_button };

/// What Enter or a mouse button does on the canvas. A tool keeps its own settings.
class Tool {
public:
    explicit Tool(Context& context) : context_(context) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// Begins a gesture at the cursor, or acts there at once.
    virtual void use(Trigger /*trigger*/) {}
    /// Its own key has been pressed, which for some tools also uses them.
    virtual void chosen_by_key() {}
    /// A tool that can act on a selection does so in place of being chosen, and returns true.
    virtual bool apply_to_selection() { return false; }
    /// A tool is being chosen in its place.
    virtual void deselected() {}

    /// Whether it draws with the brush, so that choosing a glyph types nothing.
    virtual bool uses_brush() const { return false; }
    /// The setting that Tab changes, or nothing.
    virtual std::string option() const { return {}; }
    virtual void next_option() {}

    /// Where the key takes the cursor, which would otherwise go `to`.
    virtual Point steer(KeyPress /*press*/, Point to) { return to; }
    /// For the status bar: how to use it, and what to show after the cursor's place.
    virtual std::string hint() const { return "Drag or Enter"; }
    virtual std::string cursor_mark() const { return {}; }

protected:
    Context& context() const { return context_; }

private:
    Context& context_;
};

}  // namespace hanji::editor
