#pragma once

#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "client/view/surface.hpp"

namespace hanji {

/// Draws a framed panel in the middle of the surface, with room for `inner` if the screen allows,
/// and returns the area inside the frame.
Rect draw_panel(Surface& surface, Size inner, std::string_view title, std::string_view footer);

/// How wide the lines of a message are on this surface.
int message_width(const Surface& surface);
void draw_message(Surface& surface, const std::vector<std::string>& lines, std::string_view title,
                  std::string_view footer);

/// Breaks `text` into lines of at most `width` columns, between words where it can.
std::vector<std::string> wrap(std::string_view text, int width);

/// Writes a message that is too long for its bar, across the rows above `bottom`.
void draw_long_message(Surface& surface, int bottom, std::string_view text, const Style& style);

/// The direction of an arrow key, whatever its modifiers, or nothing.
std::optional<Point> direction_of(KeyPress press);

/// Scrollable lines in a panel. In each line, what stands before a tab is set off as a key.
class TextPanel {
public:
    TextPanel(std::string title, std::vector<std::string> lines);

    /// Returns whether the panel stays open.
    bool handle(const InputEvent& event);
    void draw(Surface& surface);

private:
    std::string title_;
    std::vector<std::string> lines_;
    int key_width_ = 0;
    int width_ = 0;
    Point scrolled_;
    int page_ = 1;
};

}  // namespace hanji
