#include "client/omok/table.hpp"

#include "client/view/widgets.hpp"
#include "common/omok/match_codec.hpp"
#include "common/omok/picture.hpp"

namespace hanji::omok {
namespace {

/// Often enough for the bar to shrink smoothly.
constexpr Duration clock_tick{250};

}  // namespace

Table::Table(std::vector<LocalPlayer> players) : players_(std::move(players)) {
    for (const LocalPlayer& player : players_) scene_.names_here.push_back(player.name);
}

void Table::update(Time now, Size screen) {
    scene_.now = now;
    notices_.set_time(now);
    scene_.screen = screen;
    scene_.room = players_.front().room->view();
    scene_.match = match_of(scene_.room.notes.rules_state()).value_or(scene_.match);
    for (const LocalPlayer& player : players_) {
        for (const RoomEvent& event : player.room->take_events()) take_in(event);
    }
    const int size = scene_.match.settings.size;
    viewport_.place(Panel(scene_).board_area(), Panel(scene_).board_size());
    cursor_ = Rect::of({size, size}).nearest(cursor_.value_or(Point{size / 2, size / 2}));
    viewport_.reveal(Rect::at(cell_of_point(*cursor_) - Point{1, 0}, {3, 1}));
    if (cursor_->y == 0) viewport_.scroll({0, -size});
    if (cursor_->x == 0) viewport_.scroll({-size, 0});
}

void Table::take_in(const RoomEvent& event) {
    if (const auto* refusal = std::get_if<Refusal>(&event)) notices_.warn(refusal->cause.message);
    if (const auto* rewound = std::get_if<Rewound>(&event)) notices_.warn(rewound->text());
    if (const auto* warning = std::get_if<RoomWarning>(&event)) notices_.warn(warning->text);
    const auto* entry = std::get_if<Entry>(&event);
    const auto match = entry != nullptr ? match_of(entry->rules_state) : std::nullopt;
    if (!match) return;
    // How a game ended, and what is being asked, stay in the status instead.
    if (!match->is_on()) return notices_.clear();
    if (match->proposal != Match::Proposal::none || match->news.empty()) return;
    if (entry->command.verb == Verb::clock) return notices_.warn(match->news);
    notices_.tell(match->news);
}

void Table::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    if (press != nullptr && press->is_ctrl('q')) {
        requests_.quit = true;
    } else if (chatting_) {
        const auto outcome = chat_line_.handle(event);
        chatting_ = outcome == LineEditor::Outcome::editing;
        if (outcome == LineEditor::Outcome::accepted && !trimmed(chat_line_.text()).empty()) {
            send(scene_.match.seat_to_move(), make_command(Verb::say, {}, chat_line_.take()));
        }
    } else if (press != nullptr) {
        handle_key(*press);
    } else if (const auto* mouse = std::get_if<Mouse>(&event)) {
        handle_mouse(*mouse);
    }
    update(scene_.now, scene_.screen);
}

void Table::handle_key(KeyPress press) {
    const Point cursor = cursor_.value_or(Point{});
    if (const auto direction = direction_of(press))
        cursor_ = along(cursor, *direction, press.modifiers != 0 ? 4 : 1);
    if (press.is_ctrl('c')) requests_.quit = true;
    if (press.is_ctrl('t')) chatting_ = true;
    if (press.is_ctrl('l')) requests_.repaint = true;
    if (press.modifiers != 0) return;
    const std::size_t mover = scene_.match.seat_to_move();
    switch (press.code) {
        case key::enter:
        case ' ': return send(mover, make_command(Verb::play, {cursor}));
        case '+':
        case 'e': return send(mover, make_command(Verb::extend));
        // At one keyboard, it is whoever has just moved who wants a move back.
        case 'u':
            return send(scene_.shares_keyboard() ? 1 - mover : mover, make_command(Verb::takeback));
        case 'n': return send(mover, make_command(Verb::restart));
        case 's':
            return send(mover,
                        make_command(scene_.match.seat_of(player_for(mover).name) ? Verb::stand
                                                                                  : Verb::sit));
        case 'r': return resign();
        case 'y': return answer(true);
        case 'd': return answer(false);
        case 't': chatting_ = true; return;
        case 'q': requests_.quit = true; return;
        default: return;
    }
}

void Table::handle_mouse(const Mouse& mouse) {
    if (mouse.action == Mouse::Action::wheel) cursor_ = cursor_.value_or(Point{}) + mouse.direction;
    if (mouse.action != Mouse::Action::press) return;
    for (const auto& button : Panel(scene_).buttons()) {
        if (button.area().contains(mouse.place)) return handle_key(button.on_click);
    }
    const Point point = point_of_cell(viewport_.to_canvas(mouse.place));
    if (!viewport_.area().contains(mouse.place) || !scene_.match.board().bounds().contains(point))
        return;
    cursor_ = point;
    send(scene_.match.seat_to_move(), make_command(Verb::play, {point}));
}

const Table::LocalPlayer& Table::player_for(std::size_t seat) const {
    const auto found = std::ranges::find_if(players_, [&](const LocalPlayer& player) {
        return scene_.match.seat_of(player.name) == seat;
    });
    return found != players_.end() ? *found : players_.front();
}

void Table::send(std::size_t seat, Command command) {
    // Do not queue commands while offline: a move could arrive minutes later, in another position.
    if (!scene_.is_online()) return notices_.warn("The server is out of reach");
    if (const auto* shown = notices_.shown(); shown != nullptr && shown->is_warning)
        notices_.clear();
    if (const auto sent = player_for(seat).room->try_send(std::move(command)); !sent)
        notices_.warn(sent.error().message);
}

void Table::resign() {
    const bool plays = scene_.match.is_on() && scene_.is_seated();
    if (!plays || scene_.now < std::exchange(confirm_resign_until_, {}))
        return send(scene_.match.seat_to_move(), make_command(Verb::resign));
    notices_.warn("Choose Resign again to give up this game");
    confirm_resign_until_ = notices_.deadline().value_or(scene_.now);
}

void Table::answer(bool agrees) {
    if (scene_.match.proposal == Match::Proposal::none) return;
    const Verb consent =
        scene_.match.proposal == Match::Proposal::restart ? Verb::restart : Verb::takeback;
    send(1 - scene_.match.proposer_seat, make_command(agrees ? consent : Verb::decline));
}

Surface Table::render() {
    Surface surface(scene_.screen);
    viewport_.draw(surface, scene_.room.canvas());
    if (const Point cell = cell_of_point(cursor_.value_or(Point{}));
        viewport_.visible().contains(cell)) {
        surface.cursor = viewport_.to_screen(cell);
    }
    Panel(scene_).draw(surface, notices_, chatting_ ? &chat_line_ : nullptr);
    return surface;
}

std::optional<Time> Table::deadline() const {
    if (scene_.match.is_on() && scene_.is_online()) return scene_.now + clock_tick;
    return notices_.deadline();
}

}  // namespace hanji::omok
