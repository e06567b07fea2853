#pragma once

#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "client/view/surface.hpp"

namespace hanji {

/// One line of input, with the usual editing keys and a history.
class LineEditor {
public:
    enum class Outcome : std::uint8_t { editing, accepted, cancelled };
    static constexpr std::size_t max_bytes = 4096;
    static constexpr std::size_t max_history = 200;

    Outcome handle(const InputEvent& event);

    const std::string& text() const { return text_; }
    void set_text(std::string text);
    /// Empties the line, and keeps what it held for Up to recall.
    std::string take();

    /// Draws the line across the one row of `area`, and puts the cursor there. Returns the column
    /// after the end of the text.
    int draw(Surface& surface, Rect area, const Style& style) const;

private:
    void edit(KeyPress press);
    void insert(std::string_view text);
    void recall(int step);
    std::size_t previous_boundary() const;
    std::size_t next_boundary() const;
    void erase_back_to(std::size_t start);

    std::string text_;
    std::size_t caret_ = 0;
    std::vector<std::string> history_;
    /// How far back in the history the line is from. 0 is the new line.
    int recalled_ = 0;
};

}  // namespace hanji
