#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/drawing/edit.hpp"

namespace hanji::editor {

class Context;

/// Writes text at the cursor. A word, with the spaces after it, is one step.
class Typing {
public:
    explicit Typing(Context& context) : context_(context) {}

    void type(char32_t character);
    /// Goes to the next row, in the column where the typing began.
    void start_next_line();
    void erase_before_cursor();
    void erase_at_cursor();

    /// Whether typing pushes text along, instead of writing over it.
    bool is_inserting() const { return inserting_; }
    void toggle_inserting();

    /// Whether words have been typed since the cursor last jumped.
    bool has_words() const { return !run_.word_starts.empty(); }
    /// Whether the command belongs to the word being typed.
    bool is_in_word(const Command& command) const {
        return run_.token != 0 && command.step_token == run_.token;
    }
    /// Makes the command a part of the word being typed.
    bool send_in_word(Command command);
    /// The next key starts afresh.
    void end_run();
    /// Where the glyph before the cursor is, if it has just been typed.
    std::optional<Point> last_place() const;
    void follow(const Stage& stage);
    /// Whether an undo of a word is on its way, for which the cursor has gone back already.
    bool take_return() { return std::exchange(has_returned_, false); }
    /// Where each word of the run began. Undo no longer returns to them.
    std::vector<Point> take_word_starts() { return std::exchange(run_.word_starts, {}); }
    /// The last of the words that began at `word_starts` is being undone.
    void return_to_word_start(std::vector<Point> word_starts);

private:
    /// Keys typed one after another, without a move in between.
    struct Run {
        /// The step of the word being typed, or 0 between words.
        std::uint32_t token = 0;
        bool after_space = false;
        /// The cursor could not move on from the glyph in the last column.
        bool at_edge = false;
        /// The next key may add an accent to this glyph, or be a part of this emoji.
        std::string last_glyph;
        Point last_place;
        /// Where each word began, for undo to return to.
        std::vector<Point> word_starts;
    };

    bool make_room(Point place, int columns);
    void write_glyph(Point place, const Glyph& glyph);
    void replace_last_glyph(const Glyph& joined);
    Point erase_glyph(Point place);

    Context& context_;
    Run run_;
    bool inserting_ = false;
    bool has_returned_ = false;
};

}  // namespace hanji::editor
