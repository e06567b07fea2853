#include "client/replay/player.hpp"

#include "client/replay/moments.hpp"
#include "client/view/layered.hpp"

namespace hanji {

Player::Player(Archive& archive, Options options)
    : archive_(archive), options_(std::move(options)), clock_(archive, options_.speed) {}

void Player::report(const Result<>& result) {
    if (!result) trouble_ = result.error().message;
}

void Player::start() {
    report(clock_.refresh());
    // If the log is damaged, go without the marks. It still plays up to the damage.
    if (const auto newest = moment_at(archive_, clock_.last())) marks_ = newest->notes.marks();
    report(options_.live ? clock_.seek(static_cast<std::int64_t>(clock_.last()))
                         : clock_.play(now_));
    if (options_.live) revealed_ = clock_.playback().seq();
    place_view();
    if (options_.live) viewport_.centre_if_hidden(options_.focus);
}

void Player::update(Time now, Size screen) {
    now_ = now;
    screen_ = screen;
    if (!std::exchange(started_, true)) start();
    report(clock_.advance(now));
    place_view();
}

void Player::place_view() {
    const Playback& playback = clock_.playback();
    viewport_.place(Rect::of({screen_.width, screen_.height - PlayerBars::rows}),
                    playback.canvas().size());
    if (std::exchange(revealed_, playback.seq()) == playback.seq() || playback.entry() == nullptr)
        return;
    // Go where the action is, when stepping. While playing, that would make the picture jump about.
    Rect changed;
    playback.entry()->for_each_edit([&](PlaneId, const Diff& diff, const Rearrangement*) {
        changed = changed | (diff.bounds() & playback.canvas().bounds());
    });
    if (!clock_.is_playing() && drag_ == Drag::none && !changed.empty() &&
        !changed.overlaps(viewport_.visible())) {
        viewport_.centre_if_hidden(changed.origin());
    }
}

void Player::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    if (press != nullptr) trouble_.clear();
    if (press != nullptr && press->is_ctrl('q')) {
        requests_.quit = true;
    } else if (help_) {
        if (!help_->handle(event)) help_.reset();
    } else if (asking_target_) {
        const auto outcome = target_.handle(event);
        asking_target_ = outcome == LineEditor::Outcome::editing;
        if (outcome == LineEditor::Outcome::accepted)
            report(go_to(std::string(trimmed(target_.take()))));
    } else if (press != nullptr) {
        handle_key(*press);
    } else if (const auto* mouse = std::get_if<Mouse>(&event)) {
        handle_mouse(*mouse);
    }
    place_view();
}

void Player::handle_key(KeyPress press) {
    const auto direction = direction_of(press);
    if (direction && (direction->y != 0 || press.modifiers != 0))
        return viewport_.scroll({8 * direction->x, 4 * direction->y});
    if (press.is_ctrl('c')) requests_.quit = true;
    if (press.is_ctrl('g')) open_help();
    if (press.modifiers != 0) return;
    const auto leap = std::max<std::int64_t>(1, static_cast<std::int64_t>(clock_.last()) / 20);
    switch (press.code) {
        case ' ': return clock_.is_playing() ? clock_.pause() : report(clock_.play(now_));
        case key::left:
        case ',': return seek(seq() - 1);
        case key::right:
        case '.': return seek(seq() + 1);
        case key::page_up: return seek(seq() - leap);
        case key::page_down: return seek(seq() + leap);
        case key::home: return seek(0);
        case key::end: return seek(std::numeric_limits<std::int64_t>::max());
        case '[': return seek_mark(-1);
        case ']': return seek_mark(1);
        case '+':
        case '=': return clock_.set_speed(clock_.speed() * 2);
        case '-': return clock_.set_speed(clock_.speed() / 2);
        case 'h': return viewport_.scroll({-8, 0});
        case 'l': return viewport_.scroll({8, 0});
        case 'i': return clock_.set_skips_gaps(!clock_.skips_gaps());
        case 'g': asking_target_ = true; return;
        case 'r': return restore();
        case '?': return open_help();
        case key::escape:
        case 'q': requests_.quit = true; return;
        default: return;
    }
}

void Player::handle_mouse(const Mouse& mouse) {
    if (mouse.action == Mouse::Action::wheel) {
        if (mouse.place.y >= viewport_.area().bottom)
            return seek(seq() + mouse.direction.x + mouse.direction.y);
        return viewport_.scroll(mouse.distance());
    }
    const Point cell =
        clock_.playback().canvas().bounds().nearest(viewport_.to_canvas(mouse.place));
    if (mouse.action == Mouse::Action::press) {
        drag_ = mouse.place.y == bars().timeline().top ? Drag::timeline : Drag::none;
        if (options_.live && viewport_.area().contains(mouse.place)) {
            drag_ = Drag::selection;
            anchor_ = cell;
            options_.selection.reset();
        }
        for (const auto& button : bars().buttons()) {
            if (button.area().contains(mouse.place)) return handle_key(button.on_click);
        }
    }
    if (drag_ == Drag::timeline) seek(static_cast<std::int64_t>(bars().seq_at(mouse.place.x)));
    if (drag_ == Drag::selection && (cell != anchor_ || options_.selection))
        options_.selection = Rect::spanning(anchor_, cell);
    if (mouse.action == Mouse::Action::release) {
        place_view();
        drag_ = Drag::none;
    }
}

void Player::seek(std::int64_t seq) {
    clock_.pause();
    report(clock_.seek(seq));
}

void Player::seek_mark(int direction) {
    std::optional<std::int64_t> nearest;
    for (const Mark& mark : marks_) {
        const std::int64_t distance = (static_cast<std::int64_t>(mark.seq) - seq()) * direction;
        if (distance > 0) nearest = std::min(nearest.value_or(distance), distance);
    }
    if (nearest) return seek(seq() + *nearest * direction);
    trouble_ = fmt::format("There is no mark {} this entry", direction < 0 ? "before" : "after");
}

Result<> Player::go_to(const std::string& target) {
    if (target.empty()) return {};
    auto found = find_entry(archive_, target);
    HANJI_ASSIGN(const Time present, clock_.time());
    if (const auto time = found ? std::nullopt : parse_local_time(target, present))
        found = entry_at_time(archive_, *time);
    return found.map([&](Seq entry) { seek(static_cast<std::int64_t>(entry)); });
}

void Player::restore() {
    if (!options_.live) {
        trouble_ = "To restore, open the room in the editor and its history there";
        return;
    }
    const auto& area = options_.selection;
    Command command = area ? make_command(Verb::restore, {area->origin(), area->last()})
                           : make_command(Verb::restore);
    command.when = std::to_string(seq());
    command.destination.frame = clock_.playback().frame();
    options_.restore(std::move(command));
    requests_.quit = true;
}

void Player::open_help() {
    std::vector<std::string> lines = {
        "Space\tPlay or pause",
        "Left Right\tOne entry back or on",
        "PgUp PgDn Home End\tFurther; or click and drag the timeline",
        "[ ]\tThe mark before or after",
        "g\tGo to an entry, a mark, or a time such as 14:30",
        "+ -\tFaster or slower",
        "i\tSkip idle gaps, or keep them",
        "Up Down h l\tScroll",
        "q\tClose",
    };
    if (options_.live) lines.emplace_back("r\tRestore what is shown; drag first to choose a part");
    if (!marks_.empty()) lines.insert(lines.end(), {"", "Marks"});
    for (const Mark& mark : marks_) lines.push_back(fmt::format("{}\t{}", mark.seq, mark.name));
    help_.emplace("Player", std::move(lines));
}

PlayerBars Player::bars() const {
    using enum PlayerBars::Restores;
    const auto restores = options_.selection ? selection : canvas;
    return {clock_, marks_, options_.live ? restores : nothing, screen_};
}

Surface Player::render() {
    Surface surface(screen_);
    const Artwork& artwork = clock_.playback().artwork();
    viewport_.draw(surface, on_screen(artwork, clock_.playback().frame(), viewport_.visible()),
                   [&](Point place, const Cell& cell) {
                       return options_.selection && options_.selection->contains(place)
                                  ? cell.inverted()
                                  : cell;
                   });
    bars().draw(surface, trouble_, asking_target_ ? &target_ : nullptr);
    if (help_) help_->draw(surface);
    return surface;
}

}  // namespace hanji
