#include "client/editor/modes/typing.hpp"

#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

bool send_in_word(Context& context, Command command) {
    TypingRun& typing = context.typing;
    if (typing.token == 0) {
        typing.token = context.new_step();
        typing.word_starts.push_back(context.cursor.place());
    }
    command.step_token = typing.token;
    return context.send(std::move(command));
}

/// In insert mode, pushes the text at `place` along. Returns false if there is no room.
bool make_room(Context& context, Point place, int columns) {
    if (!context.inserting || columns == 0) return true;
    Command shift = make_command(Verb::shift, {place}).with(columns);
    const auto possible = draw(context.canvas(), shift);
    if (!possible) context.notices.warn(possible.error().message);
    return possible && (possible->empty() || send_in_word(context, std::move(shift)));
}

void write_glyph(Context& context, Point place, const Glyph& glyph) {
    if (!send_in_word(context, make_command(Verb::put, {place}, glyph.text(), context.pen.style)))
        return;
    context.typing.last_glyph = glyph.text();
    context.typing.last_place = place;
    context.typing.at_edge = place.x + glyph.width() >= context.canvas().size().width;
    context.cursor.advance_to(context.typing.at_edge ? place : place + Point{glyph.width(), 0});
}

/// Blanks the glyph at `place`, and returns where it began.
Point erase_glyph(Context& context, Point place) {
    const Cell cell = context.canvas().shown(place);
    if (cell.is_right_half()) --place.x;
    const Point end = place + Point{cell.glyph().width() - 1, 0};
    send_in_word(context, make_command(Verb::erase, {place, end}));
    make_room(context, place, -cell.glyph().width());
    context.typing.last_glyph.clear();
    context.typing.at_edge = false;
    return place;
}

}  // namespace

void type_character(Context& context, char32_t character) {
    TypingRun& typing = context.typing;
    if (!typing.last_glyph.empty()) {
        if (const auto joined = Glyph::parse(typing.last_glyph + to_utf8(character))) {
            const int growth = joined->width() - text_width(typing.last_glyph);
            if (make_room(context, context.cursor.place(), growth))
                write_glyph(context, typing.last_place, *joined);
            return;
        }
    }
    const auto glyph = Glyph::parse(to_utf8(character));
    if (!glyph) return context.notices.warn(glyph.error().message);

    const Size size = context.canvas().size();
    if (typing.at_edge || context.cursor.place().x + glyph->width() > size.width) {
        if (context.cursor.place().y + 1 == size.height || glyph->width() > size.width) {
            return context.notices.warn(
                fmt::format("The canvas ends here; {} resizes",
                            context.options.keymap.key_of("resize-canvas")));
        }
        context.cursor.advance_to({std::min(context.cursor.margin(), size.width - glyph->width()),
                                   context.cursor.place().y + 1});
    }
    const bool is_space = character == ' ';
    if (std::exchange(typing.after_space, is_space) && !is_space) typing.token = 0;
    if (make_room(context, context.cursor.place(), glyph->width()))
        write_glyph(context, context.cursor.place(), *glyph);
}

void start_next_line(Context& context) {
    context.typing = {.word_starts = std::move(context.typing.word_starts)};
    context.cursor.advance_to({context.cursor.margin(), context.cursor.place().y + 1});
}

void erase_before_cursor(Context& context) {
    if (context.cursor.place().x == 0 && !context.typing.at_edge) return;
    context.cursor.advance_to(
        erase_glyph(context, context.cursor.place() - Point{context.typing.at_edge ? 0 : 1, 0}));
    context.cursor.pull_margin();
}

void erase_at_cursor(Context& context) {
    context.cursor.advance_to(erase_glyph(context, context.cursor.place()));
}

void return_to_word_start(Context& context, std::vector<Point> word_starts) {
    if (word_starts.empty()) return;
    context.cursor.advance_to(word_starts.back());
    word_starts.pop_back();
    context.typing = {.word_starts = std::move(word_starts)};
}

}  // namespace hanji::editor
