#pragma once

#include <memory>

#include "client/editor/cursor.hpp"
#include "client/editor/dialogs/dialog.hpp"
#include "client/editor/dialogs/prompt.hpp"
#include "client/editor/dialogs/saving.hpp"
#include "client/editor/document.hpp"
#include "client/editor/keymap.hpp"
#include "client/editor/modes/clipboard.hpp"
#include "client/editor/modes/gesture.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/modes/typing.hpp"
#include "client/editor/notices.hpp"
#include "client/editor/tools/toolbox.hpp"
#include "client/editor/workspace.hpp"
#include "client/sync/room_handle.hpp"
#include "client/view/app.hpp"
#include "client/view/line_editor.hpp"

namespace hanji::editor {

class Context;

struct Options {
    std::string name;
    /// What the status bar calls the room.
    std::string title;
    Keymap keymap = Keymap::standard();
    /// Null unless a picture's file is being edited.
    Document* document = nullptr;
};

/// What typing and the tools draw with.
struct Pen {
    Style style;
    Glyph brush{U'█'};
};

/// How the canvas's cells are coloured on the screen.
enum class Shading : std::uint8_t { plain, pixels, blame, heat };

/// All that the editor knows. Its parts are functions on this.
class Context {
public:
    Context(RoomHandle& joined, Workspace& helper, Options chosen)
        : handle(joined), workspace(helper), options(std::move(chosen)) {}

    const Canvas& canvas() const { return room.canvas; }

    bool shows_stats() const { return shading == Shading::blame || shading == Shading::heat; }

    /// Sends a command, and shows its expected result at once. Warns and returns false if it
    /// cannot.
    /// Unless it is a part of the word being typed, it ends the run of typing.
    bool send(Command command);
    /// A token that no step has had yet.
    std::uint32_t new_step() { return ++last_step_token; }
    /// Makes all edits until end_step() one step. Both return false if there was nothing to do.
    bool begin_step();
    bool end_step() { return std::exchange(open_step, 0) != 0; }

    /// Moves the cursor because the user asked, which ends a run of typing.
    void move_to(Point place);

    /// The name of the main key for an action.
    std::string key_of(std::string_view action) const { return options.keymap.key_of(action); }

    RoomHandle& handle;
    Workspace& workspace;
    Options options;
    Time now;
    Size screen;
    RoomView room;
    TerminalRequests requests;

    Notices notices;
    Cursor cursor{room.canvas};
    Pen pen;
    Typing typing{*this};
    Shading shading = Shading::plain;
    /// For blame and heat.
    std::shared_ptr<const EditStats> stats;

    Toolbox tools{*this};
    std::size_t glyph_set = 0;
    ActiveGesture gesture{*this};
    Selection selection{*this};
    bool mouse_selects = false;
    Clipboard clipboard{*this};

    bool side_pane_open = false;
    LineEditor chat_line;
    /// Rows back from the newest.
    int chat_scrolled = 0;
    std::uint64_t visited_person = 0;
    /// The cursor's move count when following began.
    std::optional<std::uint64_t> following_since;
    bool is_following() const { return following_since == cursor.move_count(); }

    std::uint32_t last_step_token = 0;
    /// The step that `begin` has opened at the prompt, or 0.
    std::uint32_t open_step = 0;

    ActiveDialog dialog;
    Prompt prompt{*this, workspace, [this](const Action& action) { action.run(*this); }};
    Saving saving{*this, options.document};
};

}  // namespace hanji::editor
