#include "client/replay/player_bars.hpp"

#include "client/replay/entry_text.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji {

Rect PlayerBars::timeline() const {
    const int counter_width = 2 * static_cast<int>(std::to_string(clock_.last()).size()) + 3;
    return Rect::at({1, screen_.height - 2}, {std::max(2, screen_.width - 1 - counter_width), 1});
}

int PlayerBars::column_of(Seq seq) const {
    const Seq last = std::max<Seq>(clock_.last(), 1);
    return timeline().left + static_cast<int>((seq * (timeline().width() - 1) + last / 2) / last);
}

Seq PlayerBars::seq_at(int column) const {
    const Rect line = timeline();
    for (const Mark& mark : marks_) {
        if (column_of(mark.seq) == column) return mark.seq;
    }
    const Seq span = line.width() - 1;
    return ((line.nearest({column, 0}).x - line.left) * clock_.last() + span / 2) / span;
}

std::vector<Button<KeyPress>> PlayerBars::buttons() const {
    std::vector<Button<KeyPress>> row;
    int x = 1;
    const auto add = [&](std::string label, char32_t code, Style style = theme::bar) {
        row.push_back({{x, screen_.height - 1}, std::move(label), style, {code}});
        x = row.back().area().right + 1;
    };
    const bool roomy = screen_.width >= 78;
    add(clock_.is_playing() ? " Pause " : " Play  ", ' ', theme::chosen);
    if (restores_ != Restores::nothing)
        add(restores_ == Restores::selection ? " r Restore part " : " r Restore ", 'r',
            theme::button);
    add("◄", ',');
    add("►", '.');
    add(roomy ? " -" : "-", '-');
    add(fmt::format("{:g}x +", clock_.speed()), '+');
    if (roomy) add(" g go to", 'g', theme::bar_faint);
    if (roomy) add(clock_.skips_gaps() ? " i skips idle" : " i real time", 'i', theme::bar_faint);
    add(roomy ? " ? help" : "?", '?', theme::bar_faint);
    add(roomy ? " q close" : "q", 'q', theme::bar_faint);
    return row;
}

void PlayerBars::draw_timeline(Surface& surface) const {
    const Rect line = timeline();
    const int head = column_of(clock_.playback().seq());
    surface.fill(line, Cell(Glyph(U'─'), theme::bar_faint));
    surface.fill({line.left, line.top, head, line.bottom}, Cell(Glyph(U'═'), theme::good));
    for (const Mark& mark : marks_)
        surface.put({column_of(mark.seq), line.top}, Cell(Glyph(U'♦'), theme::bar_key));
    surface.put({head, line.top}, Cell(Glyph(U'█'), theme::bar));
    const std::string counter = fmt::format("{}/{}", clock_.playback().seq(), clock_.last());
    surface.write({screen_.width - 1 - text_width(counter), line.top}, counter, theme::bar);
}

void PlayerBars::draw(Surface& surface, std::string_view trouble, const LineEditor* target) const {
    const int top = screen_.height - rows;
    surface.fill({0, top, screen_.width, screen_.height}, Cell(Glyph(), theme::bar));
    const auto write_by = [&](Point place, const std::string& author, const std::string& text) {
        place.x =
            surface.write(place, author, {theme::colour_of_person(author), theme::bar.background});
        surface.write(place, text, theme::bar);
    };
    if (const auto& chat = clock_.playback().notes().chat(); !chat.empty()) {
        write_by({1, top}, chat.back().author, " said: " + chat.back().text);
    }
    if (!trouble.empty()) {
        draw_long_message(surface, top + 2, trouble, theme::alarm);
    } else if (const Entry* entry = clock_.playback().entry()) {
        constexpr std::size_t date_length = 11;
        const std::string time =
            local_time(entry->time).substr(screen_.width < 60 ? date_length : 0);
        write_by({surface.write({1, top + 1}, time, theme::bar_faint) + 2, top + 1}, entry->author,
                 "  " + describe_command(*entry));
    } else {
        surface.write({1, top + 1}, "Before the first entry", theme::bar_faint);
    }
    draw_timeline(surface);
    if (target != nullptr) {
        const int start = surface.write({1, top + 3}, "Entry, time or mark: ", theme::bar_key);
        target->draw(surface, {start, top + 3, screen_.width, top + 4}, theme::bar);
    } else {
        for (const auto& button : buttons()) button.draw(surface);
    }
}

}  // namespace hanji
