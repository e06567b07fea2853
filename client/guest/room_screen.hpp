#pragma once

#include "client/editor/editor.hpp"
#include "client/live/live_workspace.hpp"
#include "client/omok/table.hpp"

namespace hanji::guest {

/// What a guest sees of a room: the editor, or the table while the room holds a game. Its workspace
/// is given no files and no folder, so nothing that a guest types can reach this machine.
class RoomScreen : public App {
public:
    RoomScreen(Client& client, Wake wake, editor::Options options);
    ~RoomScreen() override;

    /// The standard keys, without those for what a guest does not have.
    static editor::Keymap keymap();
    /// The entries that it needs as events.
    static bool is_noteworthy(const Entry& entry);

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override { app().handle(event); }
    Surface render() override { return app().render(); }
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return app().take_requests(); }
    void interrupt() override { app().interrupt(); }

    /// One of the two is null.
    editor::Editor* editor() { return table_ ? nullptr : &editor_; }
    const omok::Table* table() const { return table_.get(); }

private:
    App& app();

    Client& client_;
    LiveWorkspace workspace_;
    editor::Editor editor_;
    std::unique_ptr<omok::Table> table_;
};

}  // namespace hanji::guest
