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

    /// Takes text from the terminal. If it is a graph's source, the user chooses what to do.
    void paste_text(const Paste& paste);
    /// Writes the text as one block at the cursor. It has no controls but tabs and line feeds.
    void write(const std::string& text);

private:
    Context& context_;
    std::shared_ptr<const Canvas> block_;
    Opacity opacity_ = Opacity::opaque;
};

}  // namespace hanji::editor
