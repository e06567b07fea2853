#include "client/editor/typing.hpp"

#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

bool send_in_word(State& state, Command command) {
    TypingRun& typing = state.typing;
    if (typing.token == 0) {
        typing.token = state.new_step();
        typing.word_starts.push_back(state.cursor);
    }
    command.step_token = typing.token;
    return state.send(std::move(command));
}

/// In insert mode, pushes the text at `place` along. Returns false if there is no room.
bool make_room(State& state, Point place, int columns) {
    if (!state.inserting || columns == 0) return true;
    Command shift = make_command(Verb::shift, {place}).with(columns);
    const auto possible = draw(state.canvas(), shift);
    if (!possible) state.warn(possible.error().message);
    return possible && (possible->empty() || send_in_word(state, std::move(shift)));
}

void write_glyph(State& state, Point place, const Glyph& glyph) {
    if (!send_in_word(state, make_command(Verb::put, {place}, glyph.text(), state.pen))) return;
    state.typing.last_glyph = glyph.text();
    state.typing.last_place = place;
    state.typing.at_edge = place.x + glyph.width() >= state.canvas().size().width;
    state.place_cursor(state.typing.at_edge ? place : place + Point{glyph.width(), 0});
}

/// Blanks the glyph at `place`, and returns where it began.
Point erase_glyph(State& state, Point place) {
    const Cell cell = state.canvas().shown(place);
    if (cell.is_right_half()) --place.x;
    const Point end = place + Point{cell.glyph().width() - 1, 0};
    send_in_word(state, make_command(Verb::erase, {place, end}));
    make_room(state, place, -cell.glyph().width());
    state.typing.last_glyph.clear();
    state.typing.at_edge = false;
    return place;
}

}  // namespace

void type_character(State& state, char32_t character) {
    TypingRun& typing = state.typing;
    if (!typing.last_glyph.empty()) {
        if (const auto joined = Glyph::parse(typing.last_glyph + to_utf8(character))) {
            const int growth = joined->width() - text_width(typing.last_glyph);
            if (make_room(state, state.cursor, growth))
                write_glyph(state, typing.last_place, *joined);
            return;
        }
    }
    const auto glyph = Glyph::parse(to_utf8(character));
    if (!glyph) return state.warn(glyph.error().message);

    const Size size = state.canvas().size();
    if (typing.at_edge || state.cursor.x + glyph->width() > size.width) {
        if (state.cursor.y + 1 == size.height || glyph->width() > size.width) {
            return state.warn(fmt::format("The canvas ends here; {} resizes",
                                          state.options.keymap.key_of("resize-canvas")));
        }
        state.place_cursor(
            {std::min(state.margin, size.width - glyph->width()), state.cursor.y + 1});
    }
    const bool is_space = character == ' ';
    if (std::exchange(typing.after_space, is_space) && !is_space) typing.token = 0;
    if (make_room(state, state.cursor, glyph->width())) write_glyph(state, state.cursor, *glyph);
}

void start_next_line(State& state) {
    state.typing = {.word_starts = std::move(state.typing.word_starts)};
    state.place_cursor({state.margin, state.cursor.y + 1});
}

void erase_before_cursor(State& state) {
    if (state.cursor.x == 0 && !state.typing.at_edge) return;
    state.place_cursor(erase_glyph(state, state.cursor - Point{state.typing.at_edge ? 0 : 1, 0}));
    state.margin = std::min(state.margin, state.cursor.x);
}

void erase_at_cursor(State& state) {
    state.place_cursor(erase_glyph(state, state.cursor));
}

void return_to_word_start(State& state, std::vector<Point> word_starts) {
    if (word_starts.empty()) return;
    state.place_cursor(word_starts.back());
    word_starts.pop_back();
    state.typing = {.word_starts = std::move(word_starts)};
}

}  // namespace hanji::editor
