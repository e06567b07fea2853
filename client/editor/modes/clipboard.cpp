#include "client/editor/modes/clipboard.hpp"

#include "client/editor/context.hpp"
#include "client/editor/copy_store.hpp"
#include "client/editor/modes/floating.hpp"
#include "client/editor/modes/pasted_graph.hpp"
#include "client/editor/modes/shape_drags.hpp"
#include "common/canvas/find.hpp"
#include "common/canvas/plain_text.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/diagram/plan.hpp"
#include "common/drawing/following.hpp"
#include "common/text/escapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

/// Terminals drop a longer OSC 52 sequence.
constexpr std::int64_t max_clipboard_cells = 70'000;

class FloatingBlock : public Floating {
public:
    /// Floats `block` if there is one, and otherwise what the canvas has in `area`.
    FloatingBlock(Context& context, Rect area, std::shared_ptr<const Canvas> block)
        : Floating(context),
          area_(area),
          block_(std::move(block)),
          content_(block_ ? content_bounds(*block_, block_->bounds())
                          : content_bounds(context.canvas(), area) - area.origin()) {}

    std::vector<Command> commands() const override {
        const Point to = landing().origin();
        if (!block_ && to == area_.origin()) return {};
        Command command = block_ ? make_command(Verb::paste, {to})
                                 : make_command(Verb::move, {area_.origin(), area_.last(), to});
        command.block = block_;
        return {context().reaching(content_ + to,
                                   std::move(command).with(context().clipboard.opacity()))};
    }

    void committed() override {
        // A click inside a selection leaves nothing selected.
        if (!block_ && end() != start()) context().selection.select(landing());
    }

    void follow(const Stage& stage) override {
        const Point old_start = start();
        Gesture::follow(stage);
        area_ = block_ ? area_ + (start() - old_start) : followed(area_, stage);
    }

private:
    /// It stops at an edge that would cut some of it off.
    Rect landing() const {
        const Rect wanted = area_ + (end() - start());
        const Rect content = content_ + wanted.origin();
        if (content.empty()) return wanted;
        return wanted + (corner_within_canvas(content) - content.origin());
    }

    Rect area_;
    std::shared_ptr<const Canvas> block_;
    /// Within the block.
    Rect content_;
};

/// Warns if the canvas cannot be made to hold `area`.
bool has_room_for(Context& context, Rect area) {
    if (Rect::of(context.largest_canvas()).contains(area)) return true;
    context.notices.warn(fmt::format("That needs a canvas of {}x{}; {} resizes", area.right,
                                     area.bottom, context.key_of("resize-canvas")));
    return false;
}

/// The selected cells. Boxes come without the marks of the connectors that stay behind.
Canvas selected_cells(const Context& context) {
    const Rect area = context.selection.target();
    const Shapes& shapes = context.shapes;
    if (!shapes.has_boxes() || shapes.is_rectangle()) return context.canvas().cropped(area);
    diagram::Plan removal;
    for (const Rect box : shapes.boxes()) removal.placements.push_back({box});
    const auto outcome = carry_out(context.boxes(), removal, context.largest_canvas());
    if (!outcome) return context.canvas().cropped(area);
    Canvas cells(area.size(), context.canvas().blank());
    for (const diagram::NewBox& box : outcome->removed)
        cells.copy(box.cells, box.cells.bounds(), box.origin - area.origin());
    return cells;
}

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

/// Terminals and clipboards add and drop the blanks and line ends at the end of a text.
std::string_view without_blank_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \n") + 1);
}

/// Whether `text` is all that the system's clipboard got of a block that has more to it.
bool has_lost_styles(const Canvas& block, std::string_view text) {
    if (block.size().area() > max_clipboard_cells) return false;
    const auto is_styled = [&](Point place) { return block.at(place).style() != Style{}; };
    return any_point(block.bounds(), is_styled) &&
           without_blank_end(plain_text(block)) == without_blank_end(text);
}

}  // namespace

void Clipboard::hold(Canvas block) {
    if (store_ != nullptr) store_->save(block);
    block_ = std::make_shared<const Canvas>(std::move(block));
}

void Clipboard::take_newest_copy() {
    if (auto block = store_ != nullptr ? store_->load() : std::nullopt)
        block_ = std::make_shared<const Canvas>(*std::move(block));
}

void Clipboard::copy() {
    const Rect area = context_.selection.target();
    hold(selected_cells(context_));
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
    if (!context_.selection && !context_.shapes.has_boxes() && context_.has_shapes()) {
        if (const auto box = box_to_connect(context_.boxes(), context_.cursor.place()))
            context_.shapes.select({*box});
    }
    if (context_.shapes.has_boxes()) return lift_boxes(context_);
    const Rect area = context_.selection.target();
    context_.deselect();
    context_.gesture.begin(std::make_unique<FloatingBlock>(context_, area, nullptr));
}

void Clipboard::begin_paste() {
    take_newest_copy();
    if (!block_)
        return context_.notices.warn(
            "Nothing has been copied here; your terminal's own paste works too");
    if (!has_room_for(context_, Rect::of(content_bounds(*block_, block_->bounds()).size()))) return;
    context_.deselect();
    const Rect area = Rect::at(context_.cursor.place(), block_->size());
    context_.gesture.begin(std::make_unique<FloatingBlock>(context_, area, block_));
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
    take_newest_copy();
    if (!block_ || !has_lost_styles(*block_, text)) {
        if (!offer_to_draw(context_, text)) write(text);
        return;
    }
    const Rect content = content_bounds(*block_, block_->bounds());
    if (content.empty()) return;
    const Rect used{0, 0, content.right, content.bottom};
    write_at_cursor(used.size(), [&](Point place) {
        Command command = make_command(Verb::paste, {place}).with(Opacity::opaque);
        command.block = std::make_shared<const Canvas>(block_->cropped(used));
        return command;
    });
}

void Clipboard::write(const std::string& text) {
    const auto size = lay_out(text, [](Point, const Glyph&) {});
    if (!size) return context_.notices.warn(size.error().message);
    write_at_cursor(*size, [&](Point place) {
        return make_command(Verb::text, {place}, text, context_.pen.style);
    });
}

void Clipboard::write_at_cursor(Size size, const std::function<Command(Point)>& make) {
    context_.typing.end_run();
    context_.deselect();
    const Rect area = Rect::at(context_.cursor.place(), size);
    if (area.empty() || !has_room_for(context_, area)) return;
    if (size.height == 1 && !context_.labelling.make_room(size.width, false)) return;
    const Point place = context_.cursor.place();
    if (!context_.typing.send_in_word(context_.reaching(Rect::at(place, size), make(place))))
        return;
    context_.typing.end_run();
    if (size.height == 1) context_.cursor.advance_to(place + Point{size.width, 0});
}

}  // namespace hanji::editor
