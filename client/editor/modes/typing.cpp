#include "client/editor/modes/typing.hpp"

#include "client/editor/context.hpp"
#include "common/canvas/find.hpp"
#include "common/drawing/brushwork.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {

bool Typing::send_in_word(Command command) {
    if (run_.token == 0) {
        run_.token = context_.new_step();
        run_.word_starts.push_back(context_.cursor.place());
    }
    command.step_token = run_.token;
    command.hints.anchor = context_.labelling.anchor();
    // Artists type their blocks, so those are mirrored. A box's label is not.
    if (!command.hints.anchor && !inserting_)
        command = with_brush(std::move(command), {.mirror = context_.brushes.brush.mirror});
    return context_.send(std::move(command));
}

void Typing::end_run() {
    run_ = {};
    context_.labelling.end_run();
}

std::optional<Point> Typing::last_place() const {
    return run_.last_glyph.empty() ? std::nullopt : std::optional(run_.last_place);
}

void Typing::follow(const Stage& stage) {
    run_.last_place = context_.labelling.followed(run_.last_place, stage);
    for (Point& start : run_.word_starts) start = context_.labelling.followed(start, stage);
}

/// In insert mode, pushes the text at `place` along. Returns false if there is no room.
bool Typing::make_room(Point place, int columns) {
    if (!inserting_ || columns == 0) return true;
    const Rect rest{place.x, place.y, context_.canvas().size().width, place.y + 1};
    const Rect text = content_bounds(context_.canvas(), rest);
    if (text.empty()) return true;
    Command shift = make_command(Verb::shift, {place}).with(columns);
    if (!context_.labelling.anchor())
        shift = context_.reaching(text + Point{columns, 0}, std::move(shift));
    const auto edit = context_.try_out(shift);
    return edit && (edit->diff.empty() || send_in_word(std::move(shift)));
}

void Typing::write_glyph(Point place, const Glyph& glyph) {
    const Command put = make_command(Verb::put, {place}, glyph.text(), context_.pen.style);
    if (!send_in_word(context_.reaching(Rect::at(place, {glyph.width(), 1}), put))) return;
    run_.last_glyph = glyph.text();
    run_.last_place = place;
    run_.at_edge = place.x + glyph.width() >= context_.largest_canvas().width;
    context_.cursor.advance_to(run_.at_edge ? place : place + Point{glyph.width(), 0});
}

/// Blanks the glyph at `place`, and returns where it began.
Point Typing::erase_glyph(Point place) {
    const Cell cell = context_.cell_at(place);
    if (cell.is_right_half()) --place.x;
    const Point end = place + Point{cell.glyph().width() - 1, 0};
    context_.labelling.look_around();
    if (context_.canvas().bounds().contains(place))
        send_in_word(make_command(Verb::erase, {place, end}));
    make_room(place, -cell.glyph().width());
    run_.last_glyph.clear();
    run_.at_edge = false;
    return place;
}

/// With the same glyph and a mark, which may have made it wider.
void Typing::replace_last_glyph(const Glyph& joined) {
    const int growth = joined.width() - text_width(run_.last_glyph);
    // Making room in a box may move the label, and the cursor with it.
    const Point behind = run_.last_place - context_.cursor.place();
    if (growth > 0 && !context_.labelling.make_room(growth, inserting_)) return;
    if (make_room(context_.cursor.place(), growth))
        write_glyph(context_.cursor.place() + behind, joined);
}

void Typing::type(char32_t character) {
    if (!run_.last_glyph.empty()) {
        if (const auto joined = Glyph::parse(run_.last_glyph + to_utf8(character)))
            return replace_last_glyph(*joined);
    }
    const auto glyph = Glyph::parse(to_utf8(character));
    if (!glyph) return context_.notices.warn(glyph.error().message);

    const Size size = context_.largest_canvas();
    if (run_.at_edge || context_.cursor.place().x + glyph->width() > size.width) {
        if (context_.cursor.place().y + 1 == size.height || glyph->width() > size.width) {
            return context_.notices.warn(
                fmt::format("The canvas ends here; {} resizes", context_.key_of("resize-canvas")));
        }
        context_.cursor.advance_to({std::min(context_.cursor.margin(), size.width - glyph->width()),
                                    context_.cursor.place().y + 1});
    }
    const bool is_space = character == ' ';
    if (std::exchange(run_.after_space, is_space) && !is_space) run_.token = 0;
    if (context_.labelling.make_room(glyph->width(), inserting_) &&
        make_room(context_.cursor.place(), glyph->width()))
        write_glyph(context_.cursor.place(), *glyph);
}

void Typing::start_next_line() {
    run_ = {.word_starts = std::move(run_.word_starts)};
    if (context_.labelling.start_next_line()) return;
    context_.cursor.advance_to({context_.cursor.margin(), context_.cursor.place().y + 1});
}

void Typing::erase_before_cursor() {
    if (context_.cursor.place().x == 0 && !run_.at_edge) return;
    if (context_.labelling.return_to_line_above()) return;
    context_.cursor.advance_to(
        erase_glyph(context_.cursor.place() - Point{run_.at_edge ? 0 : 1, 0}));
    context_.cursor.pull_margin();
    context_.labelling.centre_line();
}

void Typing::erase_at_cursor() {
    context_.cursor.advance_to(erase_glyph(context_.cursor.place()));
    context_.labelling.centre_line();
}

void Typing::return_to_word_start(std::vector<Point> word_starts) {
    if (word_starts.empty()) return;
    context_.cursor.advance_to(word_starts.back());
    word_starts.pop_back();
    has_returned_ = true;
    run_ = {.word_starts = std::move(word_starts)};
}

void Typing::toggle_inserting() {
    inserting_ = !inserting_;
    context_.notices.tell(inserting_ ? "Typing pushes text along" : "Typing writes over text");
}

}  // namespace hanji::editor
