#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "common/drawing/edit.hpp"

namespace hanji::editor {

class Context;

/// A drag, or the same done with keys. It follows the cursor, and is only a preview until it is
/// committed as one step. So cancelling it, or anything that others do meanwhile, harms nothing.
class Gesture {
public:
    /// It starts at the cursor.
    explicit Gesture(Context& context);
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    /// What it would send if it ended now.
    virtual std::vector<Command> commands() const = 0;
    virtual std::string hint() const = 0;

    /// Where its box would go. That is shown if the room would refuse it.
    virtual Rect outline() const { return {}; }
    virtual void cursor_moved() {}
    /// The cells under it have been moved.
    virtual void follow(const Stage& stage);
    /// Returns whether the key had a meaning of its own here.
    virtual bool handle(KeyPress /*press*/) { return false; }
    virtual void committed() {}
    /// Whether the user would miss it if it ended without being committed.
    virtual bool is_worth_keeping() const { return false; }
    virtual bool is_floating_block() const { return false; }

    Point start() const { return start_; }
    /// Where the cursor is now.
    Point end() const;
    /// Whether a mouse button is down, so that letting go commits it.
    bool is_held() const { return held_; }
    void hold() { held_ = true; }

protected:
    Context& context() const { return context_; }

private:
    Context& context_;
    Point start_;
    bool held_ = false;
};

/// The canvas as a gesture would leave it.
struct Preview {
    Canvas canvas;
    /// Why a change of shapes cannot be made, or nothing.
    std::string refusal;
};

/// The gesture under way, and the ways in which it ends. Without one, those do nothing.
class ActiveGesture {
public:
    explicit ActiveGesture(Context& context) : context_(context) {}

    explicit operator bool() const { return gesture_ != nullptr; }
    Gesture* operator->() const { return gesture_.get(); }

    void begin(std::unique_ptr<Gesture> gesture) { gesture_ = std::move(gesture); }
    Preview preview() const;
    void commit();
    void commit_if_worth_keeping();
    /// Drops it, and leaves the cursor where it is.
    void discard() { gesture_.reset(); }
    /// Drops it, and takes the cursor back to its start.
    void cancel();
    /// Makes way for something else: commits it if it is worth keeping, and cancels it otherwise.
    void finish();

private:
    Context& context_;
    std::unique_ptr<Gesture> gesture_;
};

}  // namespace hanji::editor
