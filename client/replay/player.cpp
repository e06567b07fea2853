#include "client/replay/player.hpp"

#include "client/replay/entry_text.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji {

void Player::report(const Result<>& result) {
    if (!result) trouble_ = result.error().message;
}

void Player::update(Time now, Size screen) {
    now_ = now;
    screen_ = screen;
    report(std::exchange(started_, true) ? tape_.advance(now) : tape_.play(now));
    viewport_.place(Rect::of({screen.width, screen.height - 2}), tape_.playback().canvas().size());
}

void Player::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    if (press == nullptr) return;
    if (press->is('q') || press->is(key::escape) || press->is_ctrl('q') || press->is_ctrl('c'))
        requests_.quit = true;
    if (press->is('+') || press->is('=')) tape_.set_speed(tape_.speed() * 2);
    if (press->is('-')) tape_.set_speed(tape_.speed() / 2);
    if (const auto direction = direction_of(*press))
        viewport_.scroll({8 * direction->x, 4 * direction->y});
    if (press->is(' ')) {
        if (tape_.is_playing()) return tape_.pause();
        report(tape_.play(now_));
    }
}

Surface Player::render() {
    Surface surface(screen_);
    viewport_.draw(surface, tape_.playback().canvas());
    const int y = screen_.height - 2;
    surface.fill({0, y, screen_.width, screen_.height}, Cell(Glyph(), theme::bar));
    if (!trouble_.empty()) {
        surface.write({1, y}, trouble_, theme::alarm);
    } else if (const Entry* entry = tape_.playback().entry()) {
        surface.write({1, y},
                      fmt::format("{}  {}: {}", local_time(entry->time), entry->author,
                                  describe_command(*entry)),
                      theme::bar);
    }
    surface.write({1, y + 1},
                  fmt::format("{} {}/{} at {:g}x   Space pauses  +/- speed  arrows scroll  q quits",
                              tape_.is_playing() ? "playing" : "paused", tape_.playback().seq(),
                              tape_.last(), tape_.speed()),
                  theme::bar_faint);
    return surface;
}

}  // namespace hanji
