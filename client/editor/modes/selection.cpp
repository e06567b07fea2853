#include "client/editor/modes/selection.hpp"

#include "common/canvas/plain_text.hpp"
#include "common/drawing/text_layout.hpp"
#include "common/text/escapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

/// Terminals drop a longer OSC 52 sequence.
constexpr std::int64_t max_clipboard_cells = 70'000;

Rect target_of(const Context& context) {
    if (context.selection) return context.selection->area & context.canvas().bounds();
    const Cell cell = context.canvas().shown(context.cursor.place());
    return Rect::at(context.cursor.place() - Point{cell.is_right_half() ? 1 : 0, 0},
                    {cell.glyph().width(), 1});
}

Command on_target(const Context& context, Verb verb, std::string_view glyph = {}) {
    const Rect area = target_of(context);
    return make_command(verb, {area.origin(), area.last()}, glyph, context.pen.style);
}

class FloatingBlock : public Gesture {
public:
    /// Floats `block` if there is one, and otherwise what the canvas has in `area`.
    FloatingBlock(Point cursor, Rect area, std::shared_ptr<const Canvas> block)
        : Gesture(cursor), area_(area), block_(std::move(block)) {}

    std::vector<Command> commands(const Context& context) const override {
        const Point to = landing(context).origin();
        if (!block_ && to == area_.origin()) return {};
        Command command = block_ ? make_command(Verb::paste, {to})
                                 : make_command(Verb::move, {area_.origin(), area_.last(), to});
        command.block = block_;
        return {std::move(command).with(context.settings.opacity)};
    }

    std::string hint(const Context& /*context*/) const override {
        return held ? "Let go to drop  Esc cancels" : "Arrows move  Enter drops  Esc cancels";
    }

    bool handle(KeyPress press, Context& context) override {
        if (press.is(key::tab)) toggle_opacity(context);
        return press.is(key::tab);
    }

    void committed(Context& context) override {
        // A click inside a selection is no drag of it.
        if (!block_ && context.cursor.place() != start)
            context.selection = {landing(context).origin(), landing(context)};
    }

    bool is_floating_block() const override { return true; }

private:
    Rect landing(const Context& context) const { return area_ + (context.cursor.place() - start); }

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

void extend_selection(Context& context, Point to) {
    Selection selection = context.selection.value_or(Selection{context.cursor.place()});
    context.move_to(to);
    selection.area = Rect::spanning(selection.anchor, context.cursor.place());
    // Whole glyphs at both ends.
    for (const Point end : {selection.anchor, context.cursor.place()}) {
        const Cell cell = context.canvas().shown(context.canvas().bounds().nearest(end));
        if (cell.glyph().is_wide())
            selection.area =
                selection.area | Rect::at(end + Point{cell.is_left_half() ? 1 : -1, 0});
    }
    context.selection = selection;
}

void toggle_selecting(Context& context) {
    if (context.selection && context.selection->sticky) return context.selection.reset();
    extend_selection(context, context.cursor.place());
    if (context.selection) context.selection->sticky = true;
}

void select_all(Context& context) {
    context.selection = {Point{}, context.canvas().bounds()};
}

void toggle_opacity(Context& context) {
    context.settings.opacity =
        context.settings.opacity == Opacity::opaque ? Opacity::transparent : Opacity::opaque;
}

void copy_selection(Context& context) {
    const Rect area = target_of(context);
    context.clipboard = std::make_shared<const Canvas>(context.canvas().cropped(area));
    const bool fits = area.area() <= max_clipboard_cells;
    if (fits) {
        std::string text = plain_text(*context.clipboard);
        text.pop_back();
        context.requests.clipboard = std::move(text);
    }
    context.notices.tell(fmt::format("Copied {}x{}{}", area.width(), area.height(),
                                     fits ? "" : ", too much for the system clipboard"));
    if (context.selection) context.selection->sticky = false;
}

void cut_selection(Context& context) {
    copy_selection(context);
    erase_selection(context);
}

void erase_selection(Context& context) {
    context.send(on_target(context, Verb::erase));
    context.selection.reset();
}

void fill_selection(Context& context) {
    context.send(on_target(context, Verb::rect, context.pen.brush.text()));
}

void tint_selection(Context& context) {
    context.send(on_target(context, Verb::recolour));
}

void flip_selection(Context& context, Axis axis) {
    context.send(on_target(context, Verb::flip).with(axis));
}

void begin_move(Context& context) {
    const Rect area = target_of(context);
    context.selection.reset();
    context.gesture = std::make_unique<FloatingBlock>(context.cursor.place(), area, nullptr);
}

void begin_paste(Context& context) {
    if (!context.clipboard)
        return context.notices.warn(
            "Nothing has been copied here; your terminal's own paste works too");
    context.selection.reset();
    context.gesture = std::make_unique<FloatingBlock>(
        context.cursor.place(), Rect::at(context.cursor.place(), context.clipboard->size()),
        context.clipboard);
}

void paste_text(Context& context, const Paste& paste) {
    const std::string text = without_controls(paste.text);
    if (paste.too_long || text.size() > max_text_bytes) {
        return context.notices.warn(
            fmt::format("A paste can have {} KiB at most", max_text_bytes / 1024));
    }
    const auto size = lay_out(text, [](Point, const Glyph&) {});
    if (!size) return context.notices.warn(size.error().message);
    context.typing = {};
    context.selection.reset();
    if (size->area() == 0 ||
        !context.send(make_command(Verb::text, {context.cursor.place()}, text, context.pen.style)))
        return;
    const Rect area = Rect::at(context.cursor.place(), *size);
    if ((area & context.canvas().bounds()) != area) {
        context.notices.warn(fmt::format("The paste was cut off; it needs a canvas of {}x{}",
                                         area.right, area.bottom));
    }
    if (size->height == 1) context.cursor.advance_to({area.right, area.top});
}

}  // namespace hanji::editor
