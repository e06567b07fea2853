#pragma once

#include <functional>
#include <vector>

#include "client/view/button.hpp"

namespace hanji::editor {

class Context;
class Editor;

using Click = std::function<void(Editor&, bool right_button)>;
using PaneButton = Button<Click>;

/// A part of the editor's screen.
class Pane {
public:
    explicit Pane(Context& context) : context_(context) {}
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    virtual ~Pane() = default;

    /// Everything but the buttons, which are drawn over it.
    virtual void draw(Surface& surface) const = 0;
    /// Drawing and the mouse go by the same list.
    virtual std::vector<PaneButton> buttons() const { return {}; }

protected:
    Context& context() const { return context_; }

private:
    Context& context_;
};

}  // namespace hanji::editor
