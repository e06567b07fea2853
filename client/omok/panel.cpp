// The part of Table that is beside the board.

#include "client/omok/table.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/omok/picture.hpp"

namespace hanji::omok {
namespace {

constexpr int widest_panel = 40;
constexpr int narrowest_panel = 22;

constexpr Style button_style(int background) {
    // Reversed, so that it still looks like a button without colours.
    return theme::colours(background, 231).with(Style::reverse).with(Style::bold);
}

}  // namespace

Rect Table::panel() const {
    const int after_board = cell_of_point({match_.settings.size, 0}).x + 2;
    const int left = std::max(1, std::min(after_board, screen_.width - narrowest_panel));
    return {left, 0, std::min(left + widest_panel, screen_.width), screen_.height};
}

int Table::row_of(int compact_row, int gaps_before) const {
    constexpr int roomy_height = 20;
    return compact_row + (screen_.height >= roomy_height ? gaps_before : 0);
}

std::vector<Button<KeyPress>> Table::buttons() const {
    std::vector<Button<KeyPress>> all;
    Point next{panel().left, row_of(6, 4)};
    const auto add = [&](const std::string& label, char32_t code, Style style) {
        const std::string text = fmt::format(" {} ", label);
        if (next.x + text_width(text) > panel().right) next = {panel().left, next.y + row_of(1, 1)};
        const auto letter = static_cast<int>(ascii_lower(text).find(static_cast<char>(code)));
        all.push_back({next, text, style, {code}, letter});
        next.x = all.back().area().right + 1;
    };
    const bool seated = is_here(0) || is_here(1);
    if (match_.proposal != Match::Proposal::none && is_here(1 - match_.proposer_seat)) {
        add("Yes", 'y', button_style(28));
        add("Decline", 'd', button_style(124));
    } else if (seated) {
        add("New game", 'n', button_style(28));
        add("+10 s", '+', button_style(26));
        add("Resign", 'r', button_style(124));
        if (match_.is_on()) add("Undo", 'u', button_style(240));
        if (!match_.is_on() && players_.size() == 1) add("Stand", 's', button_style(240));
    } else if (match_.seat_of("")) {
        add("Sit down", 's', button_style(28));
    }
    return all;
}

std::string Table::status() const {
    if (room_.connection == Connection::ended) return room_.trouble;
    if (room_.connection != Connection::online) return "Reconnecting…";
    if (match_.phase == Match::Phase::waiting) return "Waiting for a player";
    if (match_.phase == Match::Phase::over || match_.proposal != Match::Proposal::none)
        return match_.news;
    const std::size_t mover = match_.seat_to_move();
    if (players_.size() == 1 && is_here(mover))
        return fmt::format("Your turn, {}", match_.seats[mover].name);
    return fmt::format("{}'s turn", match_.seats[mover].name);
}

void Table::draw_players(Surface& surface) const {
    const Rect area = panel();
    for (const std::size_t seat : {0, 1}) {
        const Match::Seat& player = match_.seats[seat];
        const int y = row_of(1, 2) + static_cast<int>(seat);
        if (match_.is_on() && seat == match_.seat_to_move()) surface.write({area.left, y}, "►");
        if (match_.games > 0) {
            const Cell stone = cell_of_stone(match_.stone_of(seat));
            surface.write({area.left + 1, y}, fmt::format(" {} ", stone.glyph().text()),
                          stone.style());
        }
        const std::string points = fmt::format(
            "{} pt{}", player.points, player.has_extended && area.width() > 30 ? "  +10 used" : "");
        const int column = area.left + std::min(area.width() - 6, 20);
        surface.write({area.left + 5, y}, player.name.empty() ? "(free)" : player.name,
                      {theme::colour_of_person(player.name)}, column - 1);
        surface.write({column, y}, points, {}, area.right);
    }
}

void Table::draw_clock(Surface& surface) const {
    if (!match_.is_on() || room_.connection != Connection::online) return;
    const Rect area = panel();
    const Duration left = time_left();
    const int y = row_of(5, 3);
    const Style style{Colour::indexed(left.count() <= 5000     ? 203
                                      : left.count() <= 10'000 ? 221
                                                               : 114)};
    const int start =
        surface.write({area.left, y}, fmt::format("{:2} s ", (left.count() + 999) / 1000),
                      style.with(Style::bold));
    // A full bar is one normal turn, so extending the turn makes the bar grow back.
    const int length = area.right - start - 1;
    const auto filled = std::min<std::int64_t>(
        length, (left * length + match_.settings.turn - Duration(1)) / match_.settings.turn);
    for (int x = 0; x < length; ++x) {
        surface.put({start + x, y},
                    x < filled ? Cell(Glyph(U'█'), style) : Cell(Glyph(U'░'), theme::faint));
    }
}

void Table::draw_talk(Surface& surface) const {
    const Rect area = panel();
    const auto shown = buttons();
    int y = (shown.empty() ? row_of(6, 4) : shown.back().place.y) + row_of(1, 1);
    for (const std::string& line : wrap(now_ < notice_until_ ? notice_ : "", area.width() - 2)) {
        surface.write({area.left, y++}, fmt::format(" {} ", line),
                      notice_is_warning_ ? theme::alarm : theme::notice, area.right);
    }
    std::vector<std::string> rows;
    for (const ChatLine& line : room_.notes.chat()) {
        std::ranges::move(wrap(fmt::format("{}: {}", line.author, line.text), area.width()),
                          std::back_inserter(rows));
    }
    const int footer = area.bottom - 1;
    for (int row = footer - 1; row > y && !rows.empty(); --row, rows.pop_back())
        surface.write({area.left, row}, rows.back());
    if (chatting_) {
        chat_line_.draw(
            surface, {surface.write({area.left, footer}, "Say: "), footer, area.right, footer + 1},
            {});
    } else if (y <= footer) {
        surface.write({area.left, footer}, "Click, or arrows and Enter  t talk  q quit",
                      theme::faint);
    }
}

void Table::draw_panel(Surface& surface) const {
    const Rect area = panel();
    const std::string who =
        players_.size() > 1 ? players_[0].name + " and " + players_[1].name : players_[0].name;
    surface.write({area.left, 0}, fmt::format("Welcome to omok, {}", who),
                  Style{}.with(Style::bold));
    if (row_of(0, 1) > 0) {
        const Settings& settings = match_.settings;
        surface.write(
            {area.left, 1},
            fmt::format("{}, {} s a turn{}", rule_names.at(static_cast<std::size_t>(settings.rule)),
                        settings.turn.count() / 1000,
                        is_here(0) || is_here(1) ? "" : "; you are watching"),
            theme::faint);
    }
    draw_players(surface);
    const auto lines = wrap(status(), area.width());
    for (int index = 0; index < std::min<std::ptrdiff_t>(2, std::ssize(lines)); ++index) {
        surface.write({area.left, row_of(3, 3) + index}, lines[index], Style{}.with(Style::bold));
    }
    draw_clock(surface);
    for (const auto& button : buttons()) button.draw(surface);
    draw_talk(surface);
}

}  // namespace hanji::omok
