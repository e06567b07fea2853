#include "client/terminal/terminal_writer.hpp"

#include "client/terminal/wide_ambiguous.hpp"
#include "common/formats/sgr.hpp"
#include "common/secure/secrets.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

struct Mode {
    std::string_view on;
    std::string_view off;
};

/// Without wrapping, so that writing the last cell scrolls nothing. A terminal that has only one
/// screen is left with its cursor on an empty last row.
constexpr Mode other_screen{"\x1b[?1049h\x1b[?7l",
                            "\x1b[0m\x1b[9999;1H\x1b[K\x1b[?25h\x1b[?7h\x1b[?1049l"};
/// Mouse buttons, drags, reports beyond column 223, and marks around pastes.
constexpr Mode reports{"\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h",
                       "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l"};
/// xterm sends Alt as Esc, and not as an accent. kitty's protocol tells all keys apart, and says
/// what each is with Shift and in a Latin layout. Both settings are saved and restored.
constexpr Mode distinct_keys{"\x1b[?1036s\x1b[?1036h\x1b[>5u", "\x1b[<u\x1b[?1036r"};
/// The terminal shows nothing until the frame is whole.
constexpr Mode synchronised{"\x1b[?2026h", "\x1b[?2026l"};
/// A frame of fewer bytes arrives in one piece anyway.
constexpr std::size_t least_synchronised_bytes = 128;

constexpr std::string_view clear_screen = "\x1b[0m\x1b[2J";
constexpr std::string_view erase_two_cells = "\x1b[2X";

/// Whether every terminal gives it one column: alphabets up to Cyrillic, arrows, lines and blocks.
bool is_surely_narrow(const Glyph& glyph) {
    const char32_t code = glyph.first();
    return glyph.is_one_code_point() && !glyph.is_wide() &&
           (code < 0x530 || (code >= U'←' && code <= U'⇿') || (code >= U'─' && code <= U'◼'));
}

/// A terminal that does not join the parts of an emoji draws them side by side.
int widest_rendering(const Glyph& glyph) {
    if (glyph.is_one_code_point()) return glyph.width();
    const std::string text = glyph.text();
    int columns = 0;
    for (std::string_view rest = text; const auto code = take_code_point(rest);)
        columns += grapheme_width(to_utf8(*code));
    return columns;
}

}  // namespace

Colour TerminalWriter::within_depth(Colour colour) {
    constexpr std::size_t most_remembered = 4096;
    if (traits_.colours == ColourDepth::none) return {};
    const int count = traits_.colours == ColourDepth::sixteen ? 16 : 256;
    if (traits_.colours == ColourDepth::direct || colour.is_default() ||
        (colour.is_indexed() && colour.index() < count))
        return colour;
    if (nearest_colours_.size() == most_remembered) nearest_colours_.clear();
    const auto [nearest, is_new] = nearest_colours_.try_emplace(colour.code());
    if (is_new) nearest->second = Colour::indexed(colour.nearest_index(count));
    return nearest->second;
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
    const Style style{within_depth(cell.style().foreground), within_depth(cell.style().background),
                      cell.style().attributes};
    // A blank looks the same in many styles.
    if (Cell(glyph, style_) != Cell(glyph, style))
        bytes += sgr_change(std::exchange(style_, style), style);
    if (is_surely_narrow(glyph)) {
        glyph.append_to(bytes);
        const Point next = place + Point{1, 0};
        place_ = next.x < shown_.size().width ? std::optional(next) : std::nullopt;
        return;
    }
    // A terminal may give this glyph another width. Blanking its cells first, and then placing the
    // cursor afresh, keeps the mistake from shifting the row.
    if (glyph.is_wide()) bytes += erase_two_cells;
    const std::string text = glyph.text();
    // The first release kept a letter with a spacing mark in one column.
    bytes += grapheme_width(text) > glyph.width() ? to_utf8(glyph.first()) : text;
    place_.reset();
}

void TerminalWriter::put_changes(const Surface& frame, int y, std::string& bytes) {
    // The cells before this column may have been drawn over, so they are written even if unchanged.
    int overdrawn_end = 0;
    for (Point place{0, y}; place.x < frame.size().width; ++place.x) {
        const Cell& cell = frame.at(place);
        if (cell.is_right_half() || (place.x >= overdrawn_end && cell == shown_.at(place)))
            continue;
        put(place, cell, bytes);
        overdrawn_end = std::max(overdrawn_end, place.x + widest_rendering(cell.glyph()));
    }
}

void TerminalWriter::show_cursor(bool shows, std::string& bytes) {
    if (std::exchange(shows_cursor_, shows) != shows) bytes += shows ? "\x1b[?25h" : "\x1b[?25l";
}

std::string TerminalWriter::show(Surface frame) {
    if (traits_.has_wide_ambiguous) fit_to_wide_ambiguous(frame);
    std::string cells;
    if (frame.size() != shown_.size()) {
        cells = clear_screen;
        shown_ = Surface(frame.size());
        style_ = {};
        place_.reset();
    }
    for (int y = 0; y < frame.size().height; ++y) put_changes(frame, y, cells);
    if (frame.cursor) move_to(*frame.cursor, cells);

    std::string bytes;
    if (!std::exchange(has_screen_, true)) {
        bytes = fmt::format("{}{}{}", other_screen.on, reports.on,
                            traits_.is_console ? "" : distinct_keys.on);
    }
    const bool is_large = cells.size() >= least_synchronised_bytes;
    if (is_large) bytes += synchronised.on;
    // Without synchronised output, the cursor would be seen to run across the screen.
    if (is_large) show_cursor(false, bytes);
    bytes += cells;
    show_cursor(frame.cursor.has_value(), bytes);
    if (is_large) bytes += synchronised.off;
    shown_ = std::move(frame);
    return bytes;
}

std::string TerminalWriter::serve(const TerminalRequests& requests) {
    if (requests.switches_ambiguous_width) traits_.has_wide_ambiguous = !traits_.has_wide_ambiguous;
    if (requests.repaint || requests.switches_ambiguous_width) repaint();
    if (!requests.clipboard || traits_.is_console) return {};
    return fmt::format("\x1b]52;c;{}\a", base64(*requests.clipboard));
}

std::string TerminalWriter::release() {
    repaint();
    shows_cursor_ = true;
    return std::exchange(has_screen_, false) ? release_sequence() : "";
}

std::string TerminalWriter::release_sequence() const {
    return fmt::format("{}{}{}", traits_.is_console ? "" : distinct_keys.off, reports.off,
                       other_screen.off);
}

}  // namespace hanji
