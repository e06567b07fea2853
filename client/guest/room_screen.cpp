#include "client/guest/room_screen.hpp"

#include "client/editor/room_events.hpp"
#include "client/guest/settings.hpp"

namespace hanji::guest {

RoomScreen::RoomScreen(Client& client, Wake wake, editor::Options options)
    : client_(client),
      workspace_(client, std::move(wake), {.max_cells = max_exported_cells}, /*files=*/nullptr),
      editor_(client, workspace_, std::move(options)) {}

RoomScreen::~RoomScreen() {
    // The workspace is about to wait for its threads, which may be waiting for the server.
    client_.give_up_in({});
}

editor::Keymap RoomScreen::keymap() {
    editor::Keymap keymap = editor::Keymap::standard();
    for (const char* action : {"open", "import", "trace-picture", "export", "suspend"})
        keymap.withhold(action);
    return keymap;
}

bool RoomScreen::is_noteworthy(const Entry& entry) {
    return editor::is_noteworthy(entry) || entry.rules_state != nullptr;
}

App& RoomScreen::app() {
    return table_ ? static_cast<App&>(*table_) : editor_;
}

void RoomScreen::update(Time now, Size screen) {
    const bool holds_game = client_.view().notes.rules_state() != nullptr;
    if (!holds_game) table_.reset();
    if (holds_game && !table_) {
        table_ = std::make_unique<omok::Table>(
            std::vector<omok::Table::LocalPlayer>{{editor_.context().options().name, &client_}});
    }
    app().update(now, screen);
}

std::optional<Time> RoomScreen::deadline() const {
    return table_ ? table_->deadline() : editor_.deadline();
}

}  // namespace hanji::guest
