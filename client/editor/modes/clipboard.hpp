#pragma once

#include <functional>
#include <memory>

#include "client/input/events.hpp"
#include "common/drawing/command.hpp"

namespace hanji::editor {

class Context;
class CopyStore;

/// Copies, moves and pastes blocks. A block floats with the cursor until it is dropped.
class Clipboard {
public:
    explicit Clipboard(Context& context) : context_(context) {}

    bool has_block() const { return block_ != nullptr; }
    /// From now on, the user's other editors have the same block. `store` may be null.
    void share_through(CopyStore* store) { store_ = store; }
    void hold(Canvas block);
    void copy();
    void cut();
    void begin_move();
    void begin_paste();

    Opacity opacity() const { return opacity_; }
    void set_opacity(Opacity opacity) { opacity_ = opacity; }
    void toggle_opacity();

    /// Takes text from the terminal. If it is that of the last copy, it gets its colours back. If
    /// it is a graph's source, the user chooses what to do.
    void paste_text(const Paste& paste);
    /// Writes the text as one block at the cursor. It has no controls but tabs and line feeds.
    void write(const std::string& text);

private:
    void take_newest_copy();
    /// Sends the command that `make` gives for the place of a block of that size.
    void write_at_cursor(Size size, const std::function<Command(Point)>& make);

    Context& context_;
    CopyStore* store_ = nullptr;
    std::shared_ptr<const Canvas> block_;
    Opacity opacity_ = Opacity::opaque;
};

}  // namespace hanji::editor
