#include "client/editor/context.hpp"

#include <ranges>

#include "common/drawing/brushwork.hpp"
#include "common/drawing/table.hpp"

namespace hanji::editor {
namespace {

/// The tool bar, the palette and the status bar.
constexpr int bar_rows = 3;

}  // namespace

void Context::update(Time now, Size screen) {
    now_ = now;
    screen_ = screen;
    room_ = handle_.view();
    seen_ = room_.seq;
    notices.set_time(now);
    studio.update();
}

int Context::bars_top() const {
    return screen_.height - (options_.has_bars ? bar_rows : 0);
}

Cell Context::top_cell_at(Point place) const {
    for (const Layer& layer : std::views::reverse(studio.structure().layers)) {
        const Canvas cells = room_.artwork.plane({layer.id, studio.plane().frame});
        if (!layer.is_hidden && shown_or_blank(cells, place) != cells.blank())
            return cells.shown(place);
    }
    return room_.canvas().blank();
}

bool Context::is_art() const {
    if (options_.document != nullptr) return options_.document->is_art();
    if (room_.shared_file && room_.shared_file->is_picture) return room_.shared_file->is_art;
    return room_.artwork.properties().theme == Theme::vga;
}

Size Context::largest_canvas() const {
    if (!room_.has_diagrams || canvas().is_letter_canvas()) return canvas().size();
    const bool keeps_width = is_art() || mirrors(brushes.brush, Axis::across);
    return {keeps_width ? canvas().size().width : max_canvas_side,
            mirrors(brushes.brush, Axis::down) ? canvas().size().height : max_canvas_side};
}

bool Context::has_shapes() const {
    return room_.has_diagrams && !is_art() && !canvas().is_letter_canvas();
}

diagram::Boxes Context::boxes() const {
    // Every key asks, so in a lattice it must give up soon.
    return diagram::Boxes(diagram::Grid(canvas()), diagram::max_steps / 20);
}

Command Context::with_hints(Command command) const {
    command.hints.seen = seen_;
    command.hints.keeps_width = is_art();
    return command;
}

Command Context::reaching(Rect area, Command command) const {
    area = area & Rect::of(largest_canvas());
    if (!area.empty()) command.hints.grow_to = {area.right, area.bottom};
    return command;
}

std::optional<Edit> Context::try_out(const Command& command) {
    auto edit = edit_of(canvas(), with_hints(command));
    if (edit) return *std::move(edit);
    notices.warn(edit.error().message);
    return std::nullopt;
}

bool Context::send_and_follow(Command command) {
    const auto edit = try_out(command);
    if (!edit || !send(std::move(command))) return false;
    if (edit->rearrangement) follow(*edit->rearrangement);
    return true;
}

void Context::follow(const Rearrangement& moves) {
    for (const Stage& stage : moves.stages) {
        // The end of a label is a blank, which may stay behind when the label is centred anew.
        const Point held = typing.last_place().value_or(cursor.place());
        if (!gesture || (!gesture->is_held() && stage.changes_line()))
            cursor.shift(labelling.followed(held, stage) - held);
        if (gesture) gesture->follow(stage);
        typing.follow(stage);
        labelling.follow(stage);
        selection.follow(stage);
        shapes.follow(stage);
    }
}

bool Context::send(Command command) {
    if (!typing.is_in_word(command)) typing.end_run();
    // A warning stays while the user types on, or it would be gone before it was read.
    const Notices::Notice* shown = notices.shown();
    if (shown == nullptr || !shown->is_warning || command.verb != Verb::put) notices.clear();
    if (open_step_ != 0) command.step_token = open_step_;
    const auto sent = studio.aim(command).and_then(
        [&] { return handle_.try_send(with_hints(std::move(command))); });
    if (!sent) {
        notices.warn(sent.error().message);
        return false;
    }
    room_ = handle_.view();
    studio.update();
    return true;
}

bool Context::begin_step() {
    if (open_step_ != 0) return false;
    open_step_ = new_step();
    return true;
}

void Context::move_to(Point place) {
    typing.end_run();
    cursor.jump_to(place);
}

void Context::deselect() {
    selection.clear();
    shapes.clear();
}

}  // namespace hanji::editor
