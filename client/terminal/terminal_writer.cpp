#include "client/terminal/terminal_writer.hpp"

#include "client/input/xterm.hpp"
#include "common/formats/sgr.hpp"

namespace hanji {
namespace {

// The other screen, without wrapping, so that writing its last cell scrolls nothing.
constexpr std::string_view take_screen = "\x1b[?1049h\x1b[?7l";
constexpr std::string_view give_screen_back = "\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l";
constexpr std::string_view clear_screen = "\x1b[0m\x1b[2J";

}  // namespace

ColourDepth colour_depth_of(std::string_view term, std::string_view colorterm) {
    const auto is_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(
            parts, [&](auto part) { return term.find(part) != std::string_view::npos; });
    };
    if (colorterm == "truecolor" || colorterm == "24bit" ||
        is_any({"direct", "kitty", "ghostty", "alacritty", "wezterm", "foot"}))
        return ColourDepth::direct;
    return is_any({"linux", "vt1", "vt2", "ansi", "16color"}) ? ColourDepth::sixteen
                                                              : ColourDepth::indexed;
}

Style TerminalWriter::within_depth(Style style) const {
    if (depth_ == ColourDepth::direct) return style;
    const int count = depth_ == ColourDepth::sixteen ? 16 : 256;
    for (Colour* colour : {&style.foreground, &style.background}) {
        if (colour->is_rgb() || (colour->is_indexed() && colour->index() >= count))
            *colour = Colour::indexed(colour->nearest_index(count));
    }
    return style;
}

void TerminalWriter::move_to(Point place, std::string& bytes) {
    if (place_ == place) return;
    const bool is_ahead = place_ && place_->y == place.y && place_->x < place.x;
    bytes += is_ahead ? fmt::format("\x1b[{}C", place.x - place_->x)
                      : fmt::format("\x1b[{};{}H", place.y + 1, place.x + 1);
    place_ = place;
}

void TerminalWriter::put(Point place, const Cell& cell, std::string& bytes) {
    move_to(place, bytes);
    const Glyph& glyph = cell.glyph();
    const Style style = within_depth(cell.style());
    // A blank looks the same in many styles.
    if (Cell(glyph, style_) != Cell(glyph, style))
        bytes += sgr_change(std::exchange(style_, style), style);
    // A terminal may give such a glyph another width. Blanking its cells first, and then placing
    // the cursor afresh, keeps the mistake within them.
    const bool is_doubtful = glyph.is_wide() || !glyph.is_one_code_point();
    if (glyph.is_wide()) bytes += "\x1b[2X";
    glyph.append_to(bytes);
    const Point next = place + Point{1, 0};
    place_ = is_doubtful || next.x == shown_.size().width ? std::nullopt : std::optional(next);
}

std::string TerminalWriter::show(Surface frame) {
    std::string bytes;
    if (!std::exchange(has_screen_, true))
        bytes = fmt::format("{}{}", take_screen, xterm_reports_on);
    if (frame.size() != shown_.size()) {
        bytes += clear_screen;
        shown_ = Surface(frame.size());
        style_ = {};
        place_.reset();
    }
    frame.for_each_change(shown_, [&](Point place, const Cell& cell) { put(place, cell, bytes); });
    if (frame.cursor) move_to(*frame.cursor, bytes);
    if (std::exchange(shows_cursor_, frame.cursor.has_value()) != frame.cursor.has_value())
        bytes += frame.cursor ? "\x1b[?25h" : "\x1b[?25l";
    shown_ = std::move(frame);
    return bytes;
}

std::string TerminalWriter::release() {
    return std::exchange(has_screen_, false)
               ? fmt::format("{}{}", xterm_reports_off, give_screen_back)
               : "";
}

}  // namespace hanji
