#include "client/editor/modes/clipboard.hpp"

#include "client/editor/context.hpp"
#include "common/canvas/plain_text.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/text/escapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

/// Terminals drop a longer OSC 52 sequence.
constexpr std::int64_t max_clipboard_cells = 70'000;

class FloatingBlock : public Gesture {
public:
    /// Floats `block` if there is one, and otherwise what the canvas has in `area`.
    FloatingBlock(Context& context, Clipboard& clipboard, Rect area,
                  std::shared_ptr<const Canvas> block)
        : Gesture(context), clipboard_(clipboard), area_(area), block_(std::move(block)) {}

    std::vector<Command> commands() const override {
        const Point to = landing().origin();
        if (!block_ && to == area_.origin()) return {};
        Command command = block_ ? make_command(Verb::paste, {to})
                                 : make_command(Verb::move, {area_.origin(), area_.last(), to});
        command.block = block_;
        return {std::move(command).with(clipboard_.opacity())};
    }

    std::string hint() const override {
        return is_held() ? "Let go to drop  Esc cancels" : "Arrows move  Enter drops  Esc cancels";
    }

    bool handle(KeyPress press) override {
        if (press.is(key::tab)) clipboard_.toggle_opacity();
        return press.is(key::tab);
    }

    void committed() override {
        // A click inside a selection leaves nothing selected.
        if (!block_ && end() != start()) context().selection.select(landing());
    }

    bool is_floating_block() const override { return true; }

private:
    Rect landing() const { return area_ + (end() - start()); }

    Clipboard& clipboard_;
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

void Clipboard::copy() {
    const Rect area = context_.selection.target();
    block_ = std::make_shared<const Canvas>(context_.canvas().cropped(area));
    const bool fits = area.area() <= max_clipboard_cells;
    if (fits) {
        std::string text = plain_text(*block_);
        text.pop_back();
        context_.requests.clipboard = std::move(text);
    }
    context_.notices.tell(fmt::format("Copied {}x{}{}", area.width(), area.height(),
                                      fits ? "" : ", too much for the system clipboard"));
    context_.selection.unstick();
}

void Clipboard::cut() {
    copy();
    context_.selection.erase();
}

void Clipboard::begin_move() {
    const Rect area = context_.selection.target();
    context_.selection.clear();
    context_.gesture.begin(std::make_unique<FloatingBlock>(context_, *this, area, nullptr));
}

void Clipboard::begin_paste() {
    if (!block_)
        return context_.notices.warn(
            "Nothing has been copied here; your terminal's own paste works too");
    context_.selection.clear();
    const Rect area = Rect::at(context_.cursor.place(), block_->size());
    context_.gesture.begin(std::make_unique<FloatingBlock>(context_, *this, area, block_));
}

void Clipboard::toggle_opacity() {
    opacity_ = opacity_ == Opacity::opaque ? Opacity::transparent : Opacity::opaque;
}

void Clipboard::paste_text(const Paste& paste) {
    const std::string text = without_controls(paste.text);
    if (paste.too_long || text.size() > max_text_bytes) {
        return context_.notices.warn(
            fmt::format("A paste can have {} KiB at most", max_text_bytes / 1024));
    }
    const auto size = lay_out(text, [](Point, const Glyph&) {});
    if (!size) return context_.notices.warn(size.error().message);
    context_.typing.end_run();
    context_.selection.clear();
    if (size->area() == 0 || !context_.send(make_command(Verb::text, {context_.cursor.place()},
                                                         text, context_.pen.style)))
        return;
    const Rect area = Rect::at(context_.cursor.place(), *size);
    if ((area & context_.canvas().bounds()) != area) {
        context_.notices.warn(fmt::format("The paste was cut off; it needs a canvas of {}x{}",
                                          area.right, area.bottom));
    }
    if (size->height == 1) context_.cursor.advance_to({area.right, area.top});
}

}  // namespace hanji::editor
