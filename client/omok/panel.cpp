#include "client/omok/panel.hpp"

#include <fmt/ranges.h>

#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/omok/picture.hpp"

namespace hanji::omok {
namespace {

constexpr int widest_panel = 40;
constexpr int narrowest_panel = 22;
constexpr int lowest_panel = 12;
constexpr int roomy_height = 20;

constexpr Style button_style(int background) {
    // Reversed, so that it still looks like a button without colours.
    return theme::colours(background, 231).with(Style::reverse).with(Style::bold);
}

}  // namespace

Size Panel::board_size() const {
    // The panel has the score, so the canvas's last row stays out of view.
    const Point end = cell_of_point({scene_.match.settings.size, scene_.match.settings.size});
    return {end.x, end.y};
}

bool Panel::is_below_board() const {
    const Size board = board_size();
    return scene_.screen.width < board.width + 2 + narrowest_panel &&
           scene_.screen.height >= board.height + 1 + lowest_panel;
}

std::array<Size, 2> Panel::snug_screens() const {
    const Size board = board_size();
    return {Size{board.width + 4 + widest_panel, std::max(board.height + 1, roomy_height)},
            Size{std::max(board.width + 1, narrowest_panel + 8), board.height + 2 + lowest_panel}};
}

Rect Panel::board_area() const {
    const Size board = board_size();
    const int width = is_below_board() ? scene_.screen.width : area().left - 1;
    return Rect::of({std::min(board.width, width), std::min(board.height, scene_.screen.height)});
}

Rect Panel::area() const {
    if (is_below_board())
        return {1, board_size().height + 1, scene_.screen.width, scene_.screen.height};
    const int after_board = board_size().width + 2;
    const int left = std::max(1, std::min(after_board, scene_.screen.width - narrowest_panel));
    return {left, 0, std::min(left + widest_panel, scene_.screen.width), scene_.screen.height};
}

int Panel::row_of(int compact_row, int gaps_before) const {
    return area().top + compact_row + gaps_before * gap();
}

int Panel::gap() const {
    return area().height() >= roomy_height ? 1 : 0;
}

std::vector<Button<KeyPress>> Panel::buttons() const {
    std::vector<Button<KeyPress>> all;
    Point next{area().left, row_of(6, 4)};
    const auto add = [&](const std::string& label, char32_t code, Style style) {
        const std::string text = fmt::format(" {} ", label);
        if (next.x + text_width(text) > area().right) next = {area().left, next.y + 1 + gap()};
        const auto letter = static_cast<int>(ascii_lower(text).find(static_cast<char>(code)));
        all.push_back({next, text, style, {code}, letter});
        next.x = all.back().area().right + 1;
    };
    if (scene_.match.proposal != Match::Proposal::none &&
        scene_.is_here(1 - scene_.match.proposer_seat)) {
        add("Yes", 'y', button_style(28));
        add("Decline", 'd', button_style(124));
    } else if (scene_.is_seated()) {
        add("New game", 'n', button_style(28));
        add("+10 s", '+', button_style(26));
        add("Resign", 'r', button_style(124));
        if (scene_.match.is_on()) add("Undo", 'u', button_style(240));
        if (!scene_.match.is_on() && !scene_.shares_keyboard())
            add("Stand", 's', button_style(240));
    } else if (scene_.match.seat_of("")) {
        add("Sit down", 's', button_style(28));
    }
    return all;
}

std::string Panel::status() const {
    if (scene_.room.connection == Connection::ended) return scene_.room.trouble;
    if (!scene_.is_online()) return "Reconnecting…";
    if (scene_.match.phase == Match::Phase::waiting) return "Waiting for a player";
    if (scene_.match.phase == Match::Phase::over || scene_.match.proposal != Match::Proposal::none)
        return scene_.match.news;
    const std::size_t mover = scene_.match.seat_to_move();
    if (!scene_.shares_keyboard() && scene_.is_here(mover))
        return fmt::format("Your turn, {}", scene_.match.seats[mover].name);
    return fmt::format("{}'s turn", scene_.match.seats[mover].name);
}

Duration Panel::time_left() const {
    return std::clamp(scene_.match.deadline - (scene_.now + scene_.room.server_clock_ahead),
                      Duration{}, scene_.match.allowance);
}

void Panel::draw_players(Surface& surface) const {
    const Rect bounds = area();
    for (const std::size_t seat : {0, 1}) {
        const Match::Seat& player = scene_.match.seats[seat];
        const int y = row_of(1, 2) + static_cast<int>(seat);
        if (scene_.match.is_on() && seat == scene_.match.seat_to_move())
            surface.write({bounds.left, y}, "►");
        if (scene_.match.games > 0) {
            const Cell stone = cell_of_stone(scene_.match.stone_of(seat));
            surface.write({bounds.left + 1, y}, fmt::format(" {} ", stone.glyph().text()),
                          stone.style());
        }
        const std::string points =
            fmt::format("{} pt{}", player.points,
                        player.has_extended && bounds.width() > 30 ? "  +10 used" : "");
        const int column = bounds.left + std::min(bounds.width() - 6, 20);
        surface.write({bounds.left + 5, y}, player.name.empty() ? "(free)" : player.name,
                      {theme::colour_of_person(player.name)}, column - 1);
        surface.write({column, y}, points, {}, bounds.right);
    }
}

void Panel::draw_clock(Surface& surface) const {
    if (!scene_.match.is_on() || !scene_.is_online()) return;
    const Rect bounds = area();
    const Duration left = time_left();
    const int y = row_of(5, 3);
    const Style style{Colour::indexed(left.count() <= 5000     ? 203
                                      : left.count() <= 10'000 ? 221
                                                               : 114)};
    const int start =
        surface.write({bounds.left, y}, fmt::format("{:2} s ", (left.count() + 999) / 1000),
                      style.with(Style::bold));
    // A full bar is one normal turn, so extending the turn makes the bar grow back.
    const int length = bounds.right - start - 1;
    const auto filled =
        std::min<std::int64_t>(length, (left * length + scene_.match.settings.turn - Duration(1)) /
                                           scene_.match.settings.turn);
    for (int x = 0; x < length; ++x) {
        surface.put({start + x, y},
                    x < filled ? Cell(Glyph(U'█'), style) : Cell(Glyph(U'░'), theme::faint));
    }
}

void Panel::draw_talk(Surface& surface, const Notices& notices, const LineEditor* chat_line) const {
    const Rect bounds = area();
    const auto shown = buttons();
    int y = (shown.empty() ? row_of(6, 4) : shown.back().place.y) + 1 + gap();
    if (const auto* notice = notices.shown()) {
        for (const std::string& line : wrap(notice->text, bounds.width() - 2)) {
            surface.write({bounds.left, y++}, fmt::format(" {} ", line),
                          notice->is_warning ? theme::alarm : theme::notice, bounds.right);
        }
    }
    std::vector<std::string> rows;
    for (const ChatLine& line : scene_.room.notes.chat()) {
        std::ranges::move(wrap(fmt::format("{}: {}", line.author, line.text), bounds.width()),
                          std::back_inserter(rows));
    }
    const int footer = bounds.bottom - 1;
    for (int row = footer - 1; row > y && !rows.empty(); --row, rows.pop_back())
        surface.write({bounds.left, row}, rows.back());
    if (chat_line != nullptr) {
        chat_line->draw(
            surface,
            {surface.write({bounds.left, footer}, "Say: "), footer, bounds.right, footer + 1}, {});
    } else if (y <= footer) {
        surface.write({bounds.left, footer}, "Click, or arrows and Enter  t talk  q quit",
                      theme::faint);
    }
}

void Panel::draw(Surface& surface, const Notices& notices, const LineEditor* chat_line) const {
    const Rect bounds = area();
    surface.write(bounds.origin(),
                  fmt::format("Welcome to omok, {}", fmt::join(scene_.names_here, " and ")),
                  Style{}.with(Style::bold));
    if (gap() > 0) {
        const Settings& settings = scene_.match.settings;
        surface.write(
            {bounds.left, bounds.top + 1},
            fmt::format("{}, {} s a turn{}", rule_names.at(static_cast<std::size_t>(settings.rule)),
                        settings.turn.count() / 1000,
                        scene_.is_seated() ? "" : "; you are watching"),
            theme::faint);
    }
    draw_players(surface);
    const auto lines = wrap(status(), bounds.width());
    for (int index = 0; index < std::min<std::ptrdiff_t>(2, std::ssize(lines)); ++index) {
        surface.write({bounds.left, row_of(3, 3) + index}, lines[index], Style{}.with(Style::bold));
    }
    draw_clock(surface);
    for (const auto& button : buttons()) button.draw(surface);
    draw_talk(surface, notices, chat_line);
}

}  // namespace hanji::omok
