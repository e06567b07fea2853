#pragma once

#include <memory>

#include "client/input/events.hpp"
#include "common/drawing/command.hpp"

namespace hanji::editor {

class Context;

/// Copies, moves and pastes blocks. A block floats with the cursor until it is dropped.
class Clipboard {
public:
    explicit Clipboard(Context& context) : context_(context) {}

    bool has_block() const { return block_ != nullptr; }
    void hold(Canvas block) { block_ = std::make_shared<const Canvas>(std::move(block)); }
    void copy();
    void cut();
    void begin_move();
    void begin_paste();

    Opacity opacity() const { return opacity_; }
    void toggle_opacity();

    /// Writes text from the terminal as one block at the cursor.
    void paste_text(const Paste& paste);

private:
    Context& context_;
    std::shared_ptr<const Canvas> block_;
    Opacity opacity_ = Opacity::opaque;
};

}  // namespace hanji::editor
