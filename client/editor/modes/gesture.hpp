#pragma once

#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "common/drawing/command.hpp"

namespace hanji::editor {

class Context;

/// A drag, or its like by keys. It follows the cursor, and is only a preview until it is committed
/// as one step. So cancelling it, or anything that others do meanwhile, can harm nothing.
class Gesture {
public:
    explicit Gesture(Point where) : start(where) {}
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    /// What it would send if it ended now.
    virtual std::vector<Command> commands(const Context& context) const = 0;
    virtual std::string hint(const Context& context) const = 0;

    virtual void cursor_moved(const Context& /*context*/) {}
    /// Returns whether the key had a meaning of its own here.
    virtual bool handle(KeyPress /*press*/, Context& /*context*/) { return false; }
    virtual void committed(Context& /*context*/) {}
    /// Whether it is work that should be kept if the terminal goes.
    virtual bool is_worth_keeping() const { return false; }
    virtual bool is_floating_block() const { return false; }

    /// Where the cursor returns to if it is cancelled.
    const Point start;
    /// A mouse button is down, and letting go commits it.
    bool held = false;
};

// shape_gesture.cpp and brush_gesture.cpp
void begin_shape(Context& context);
void begin_brush(Context& context, bool other_button);

// gesture.cpp
/// Uses the present tool at the cursor: begins a gesture, or does what a click does.
void use_tool(Context& context, bool other_button = false);
void commit_gesture(Context& context);
void cancel_gesture(Context& context);

}  // namespace hanji::editor
