#pragma once

#include "client/sync/room_handle.hpp"
#include "client/view/app.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/viewport.hpp"
#include "common/omok/match.hpp"

namespace hanji::omok {

/// The screen of a game room: the board, and a panel with the players, the clock and the buttons.
class Table : public App {
public:
    /// Somebody at this keyboard, with a client of their own.
    struct LocalPlayer {
        std::string name;
        RoomHandle* room;
    };

    /// One player, or two who share the keyboard. The room must hold a match.
    explicit Table(std::vector<LocalPlayer> players) : players_(std::move(players)) {}

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return std::exchange(requests_, {}); }

private:
    void take_in(const RoomEvent& event);
    void handle_key(KeyPress press);
    void handle_mouse(const Mouse& mouse);
    /// The player in that seat, or else the first.
    const LocalPlayer& player_for(std::size_t seat) const;
    bool is_here(std::size_t seat) const {
        return player_for(seat).name == match_.seats[seat].name;
    }
    void send(std::size_t seat, Command command);
    void resign();
    void answer(bool agrees);
    void notify(std::string text, bool is_warning);
    Duration time_left() const;

    // Defined in panel.cpp.
    Rect panel() const;
    /// The row of the panel at which a part starts. A low screen has no gaps between them.
    int row_of(int compact_row, int gaps_before) const;
    std::vector<Button<KeyPress>> buttons() const;
    std::string status() const;
    void draw_players(Surface& surface) const;
    void draw_clock(Surface& surface) const;
    void draw_talk(Surface& surface) const;
    void draw_panel(Surface& surface) const;

    std::vector<LocalPlayer> players_;
    RoomView room_;
    Match match_;
    Time now_;
    Size screen_;
    Viewport viewport_;
    std::optional<Point> cursor_;

    std::string notice_;
    bool notice_is_warning_ = false;
    Time notice_until_;
    Time confirm_resign_until_;
    LineEditor chat_line_;
    bool chatting_ = false;
    TerminalRequests requests_;
};

}  // namespace hanji::omok
