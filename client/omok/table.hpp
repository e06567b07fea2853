#pragma once

#include "client/omok/panel.hpp"
#include "client/sync/room_handle.hpp"
#include "client/view/app.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/viewport.hpp"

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
    explicit Table(std::vector<LocalPlayer> players);

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return std::exchange(requests_, {}); }

    std::array<Size, 2> snug_screens() const { return Panel(scene_).snug_screens(); }

private:
    void take_in(const RoomEvent& event);
    void handle_key(KeyPress press);
    void handle_mouse(const Mouse& mouse);
    /// The player in that seat, or else the first.
    const LocalPlayer& player_for(std::size_t seat) const;
    void send(std::size_t seat, Command command);
    void resign();
    void answer(bool agrees);

    std::vector<LocalPlayer> players_;
    Scene scene_;
    Viewport viewport_;
    std::optional<Point> cursor_;

    Notices notices_;
    Time confirm_resign_until_;
    LineEditor chat_line_;
    bool chatting_ = false;
    TerminalRequests requests_;
};

}  // namespace hanji::omok
