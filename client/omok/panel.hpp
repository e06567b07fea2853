#pragma once

#include "client/omok/scene.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"

namespace hanji::omok {

/// A line that the panel shows for a while.
struct Notice {
    std::string text;
    bool is_warning = false;
    Time until;
};

/// What is beside the board: the players, the clock, the buttons and the chat.
class Panel {
public:
    explicit Panel(const Scene& scene) : scene_(scene) {}

    Rect area() const;
    std::vector<Button<KeyPress>> buttons() const;
    /// `chat_line` is null unless somebody is typing one.
    void draw(Surface& surface, const Notice& notice, const LineEditor* chat_line) const;

private:
    /// The row at which a part starts. A low screen has no gaps between the parts.
    int row_of(int compact_row, int gaps_before) const;
    std::string status() const;
    Duration time_left() const;
    void draw_players(Surface& surface) const;
    void draw_clock(Surface& surface) const;
    void draw_talk(Surface& surface, const Notice& notice, const LineEditor* chat_line) const;

    const Scene& scene_;
};

}  // namespace hanji::omok
