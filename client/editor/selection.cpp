#include "client/editor/selection.hpp"

#include "common/canvas/plain_text.hpp"
#include "common/drawing/text_layout.hpp"
#include "common/text/escapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

/// Terminals drop a longer OSC 52 sequence.
constexpr std::int64_t max_clipboard_cells = 70'000;

Rect target_of(const State& state) {
    if (state.selection) return state.selection->area & state.canvas().bounds();
    const Cell cell = state.canvas().shown(state.cursor);
    return Rect::at(state.cursor - Point{cell.is_right_half() ? 1 : 0, 0},
                    {cell.glyph().width(), 1});
}

Command on_target(const State& state, Verb verb, std::string_view glyph = {}) {
    const Rect area = target_of(state);
    return make_command(verb, {area.origin(), area.last()}, glyph, state.pen);
}

class FloatingBlock : public Gesture {
public:
    /// Floats `block` if there is one, and otherwise what the canvas has in `area`.
    FloatingBlock(Point cursor, Rect area, std::shared_ptr<const Canvas> block)
        : Gesture(cursor), area_(area), block_(std::move(block)) {}

    std::vector<Command> commands(const State& state) const override {
        const Point to = landing(state).origin();
        if (!block_ && to == area_.origin()) return {};
        Command command = block_ ? make_command(Verb::paste, {to})
                                 : make_command(Verb::move, {area_.origin(), area_.last(), to});
        command.block = block_;
        return {std::move(command).with(state.settings.opacity)};
    }

    std::string hint(const State& /*state*/) const override {
        return held ? "Let go to drop  Esc cancels" : "Arrows move  Enter drops  Esc cancels";
    }

    bool handle(KeyPress press, State& state) override {
        if (press.is(key::tab)) toggle_opacity(state);
        return press.is(key::tab);
    }

    void committed(State& state) override {
        // A click inside a selection is no drag of it.
        if (!block_ && state.cursor != start)
            state.selection = {landing(state).origin(), landing(state)};
    }

    bool is_floating_block() const override { return true; }

private:
    Rect landing(const State& state) const { return area_ + (state.cursor - start); }

    Rect area_;
    std::shared_ptr<const Canvas> block_;
};

/// `text` without escape sequences, other control characters or invalid bytes.
std::string without_controls(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (text.starts_with(escape_byte)) {
            take_escape(text);
            continue;
        }
        const char32_t code = take_code_point(text).value_or(replacement_character);
        if (code == '\r' && text.starts_with('\n')) continue;
        if (code == '\r' || code == '\n') plain += '\n';
        if (code == '\t' || !is_control(code)) append_utf8(plain, code);
    }
    return plain;
}

}  // namespace

void extend_selection(State& state, Point to) {
    Selection selection = state.selection.value_or(Selection{state.cursor});
    state.move_to(to);
    selection.area = Rect::spanning(selection.anchor, state.cursor);
    // Whole glyphs at both ends.
    for (const Point end : {selection.anchor, state.cursor}) {
        const Cell cell = state.canvas().shown(state.canvas().bounds().nearest(end));
        if (cell.glyph().is_wide())
            selection.area =
                selection.area | Rect::at(end + Point{cell.is_left_half() ? 1 : -1, 0});
    }
    state.selection = selection;
}

void toggle_selecting(State& state) {
    if (state.selection && state.selection->sticky) return state.selection.reset();
    extend_selection(state, state.cursor);
    if (state.selection) state.selection->sticky = true;
}

void select_all(State& state) {
    state.selection = {Point{}, state.canvas().bounds()};
}

void toggle_opacity(State& state) {
    state.settings.opacity =
        state.settings.opacity == Opacity::opaque ? Opacity::transparent : Opacity::opaque;
}

void copy_selection(State& state) {
    const Rect area = target_of(state);
    state.clipboard = std::make_shared<const Canvas>(state.canvas().cropped(area));
    const bool fits = area.area() <= max_clipboard_cells;
    if (fits) {
        std::string text = plain_text(*state.clipboard);
        text.pop_back();
        state.requests.clipboard = std::move(text);
    }
    state.tell(fmt::format("Copied {}x{}{}", area.width(), area.height(),
                           fits ? "" : ", too much for the system clipboard"));
    if (state.selection) state.selection->sticky = false;
}

void cut_selection(State& state) {
    copy_selection(state);
    erase_selection(state);
}

void erase_selection(State& state) {
    state.send(on_target(state, Verb::erase));
    state.selection.reset();
}

void fill_selection(State& state) {
    state.send(on_target(state, Verb::rect, state.settings.brush.text()));
}

void tint_selection(State& state) {
    state.send(on_target(state, Verb::recolour));
}

void flip_selection(State& state, Axis axis) {
    state.send(on_target(state, Verb::flip).with(axis));
}

void begin_move(State& state) {
    const Rect area = target_of(state);
    state.selection.reset();
    state.gesture = std::make_unique<FloatingBlock>(state.cursor, area, nullptr);
}

void begin_paste(State& state) {
    if (!state.clipboard)
        return state.warn("Nothing has been copied here; your terminal's own paste works too");
    state.selection.reset();
    state.gesture = std::make_unique<FloatingBlock>(
        state.cursor, Rect::at(state.cursor, state.clipboard->size()), state.clipboard);
}

void paste_text(State& state, const Paste& paste) {
    const std::string text = without_controls(paste.text);
    if (paste.too_long || text.size() > max_text_bytes) {
        return state.warn(fmt::format("A paste can have {} KiB at most", max_text_bytes / 1024));
    }
    const auto size = lay_out(text, [](Point, const Glyph&) {});
    if (!size) return state.warn(size.error().message);
    state.typing = {};
    state.selection.reset();
    if (size->area() == 0 || !state.send(make_command(Verb::text, {state.cursor}, text, state.pen)))
        return;
    const Rect area = Rect::at(state.cursor, *size);
    if ((area & state.canvas().bounds()) != area) {
        state.warn(fmt::format("The paste was cut off; it needs a canvas of {}x{}", area.right,
                               area.bottom));
    }
    if (size->height == 1) state.place_cursor({area.right, area.top});
}

}  // namespace hanji::editor
