#pragma once

#include "client/omok/scene.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/notices.hpp"

namespace hanji::omok {

/// What is beside the board, or below it on a narrow screen: the players, the clock, the buttons
/// and the chat.
class Panel {
public:
    explicit Panel(const Scene& scene) : scene_(scene) {}

    Rect area() const;
    Size board_size() const;
    /// What it leaves of the screen for the board.
    Rect board_area() const;
    /// The smallest screens that show everything: a wide one and a tall one.
    std::array<Size, 2> snug_screens() const;
    std::vector<Button<KeyPress>> buttons() const;
    /// `chat_line` is null unless somebody is typing one.
    void draw(Surface& surface, const Notices& notices, const LineEditor* chat_line) const;

private:
    /// The row at which a part starts. A low screen has no gaps between the parts.
    int row_of(int compact_row, int gaps_before) const;
    int gap() const;
    bool is_below_board() const;
    std::string status() const;
    Duration time_left() const;
    void draw_players(Surface& surface) const;
    void draw_clock(Surface& surface) const;
    void draw_talk(Surface& surface, const Notices& notices, const LineEditor* chat_line) const;

    const Scene& scene_;
};

}  // namespace hanji::omok
