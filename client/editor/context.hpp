#pragma once

#include "client/editor/cursor.hpp"
#include "client/editor/dialogs/dialog.hpp"
#include "client/editor/document.hpp"
#include "client/editor/keymap.hpp"
#include "client/editor/modes/clipboard.hpp"
#include "client/editor/modes/gesture.hpp"
#include "client/editor/modes/labelling.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/modes/shapes.hpp"
#include "client/editor/modes/studio.hpp"
#include "client/editor/modes/typing.hpp"
#include "client/editor/tools/toolbox.hpp"
#include "client/editor/way_in.hpp"
#include "client/sync/room_handle.hpp"
#include "client/view/app.hpp"
#include "client/view/notices.hpp"
#include "common/script/brush_kit.hpp"

namespace hanji::editor {

struct Options {
    std::string name;
    /// What the status bar calls the room.
    std::string title;
    Keymap keymap = Keymap::standard();
    /// Null unless a picture's file is being edited.
    Document* document = nullptr;
    /// This editor shares its canvas, and the guests' room ends with it.
    bool is_host = false;
    /// The room is shared, or on a server.
    bool can_be_joined = true;
    /// Edits that the room does not have yet outlast this editor. A guest's do only briefly.
    bool keeps_unsent = true;
    /// Where the cursor starts. Without it, that is where the picture begins.
    std::optional<int> first_row;
    /// Or else there, for somebody who comes back.
    std::optional<Point> first_place;
    /// Shown at the start.
    std::string warning;
    /// Whether it draws its own bars. If not, the screen shows the editor's Controls in some way.
    bool has_bars = true;
    /// The actions that the screen carries out. The editor only requests them.
    std::vector<std::string_view> delegated_actions;
    /// Gives the ways in which somebody with nothing installed can use an invite.
    std::function<std::vector<WayIn>(const std::string& invite)> other_ways_in;
};

/// What typing and the tools draw with.
struct Pen {
    Style style;
    Glyph brush{U'█'};
    /// The pencil paints with the stamp in place of the glyph.
    bool uses_stamp = false;

    void choose(Glyph glyph) {
        brush = std::move(glyph);
        uses_stamp = false;
    }
};

/// What editing works on: the room, and the objects that make edits. Tools, dialogs and panes are
/// handed this. Each of its parts keeps its own state.
class Context {
public:
    Context(RoomHandle& handle, Options options) : handle_(handle), options_(std::move(options)) {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Catches up with the time, the screen and the room.
    void update(Time now, Size screen);
    Time now() const { return now_; }
    Size screen() const { return screen_; }
    /// The first row of the bars at the bottom, or the screen's height if there are none.
    int bars_top() const;
    /// With one's own pending edits on top.
    const RoomView& room() const { return room_; }
    /// The present layer of the present frame.
    const Canvas& canvas() const { return studio.cells(); }
    /// The present frame, flattened.
    Canvas picture() const { return room_.artwork.flattened(studio.plane().frame); }
    /// The cell of the top layer that has one there, even of a reference.
    Cell top_cell_at(Point place) const;
    /// Beyond the canvas, where the cursor can go too, it is blank.
    Cell cell_at(Point place) const { return shown_or_blank(canvas(), place); }
    /// How large drawing can make the canvas. It does not grow in a way that would move a mirror.
    Size largest_canvas() const;
    /// Whether boxes and connectors are more than their cells here.
    bool has_shapes() const;
    /// It is good until the next command is sent.
    diagram::Boxes boxes() const;
    const Options& options() const { return options_; }
    /// The name of the main key for an action.
    std::string key_of(std::string_view action) const { return options_.keymap.key_of(action); }

    /// Sends a command, and shows its expected result at once. Warns and returns false if it
    /// cannot. Unless it is a part of the word being typed, it ends the run of typing.
    bool send(Command command);
    /// What the command would do. If the room would refuse it, this warns and gives nothing.
    std::optional<Edit> try_out(const Command& command);
    /// As send(), and the cursor and the selection go along with the cells that it moves.
    bool send_and_follow(Command command);
    /// The command as send() sends it.
    Command with_hints(Command command) const;
    /// Makes the command grow the canvas as far as `area`, if it can grow.
    Command reaching(Rect area, Command command) const;
    /// Keeps the cursor, the selection and the gesture on their cells, which have been moved.
    void follow(const Rearrangement& moves);

    /// A token that no step has had yet.
    std::uint32_t new_step() { return ++last_step_token_; }
    /// Makes all edits until end_step() one step. Returns false if such a step is open already.
    bool begin_step();
    /// Returns false if none is open.
    bool end_step() { return std::exchange(open_step_, 0) != 0; }

    /// Moves the cursor because the user asked, which ends a run of typing.
    void move_to(Point place);
    /// Selects neither cells nor shapes.
    void deselect();

private:
    bool is_art() const;

    RoomHandle& handle_;
    Options options_;
    RoomView room_;
    /// The room as the user last saw it. `room_` may be newer.
    Seq seen_ = 0;
    Time now_;
    Size screen_;
    std::uint32_t last_step_token_ = 0;
    std::uint32_t open_step_ = 0;

public:
    Studio studio{*this};
    Cursor cursor{studio.cells()};
    Pen pen;
    BrushKit brushes;
    Typing typing{*this};
    Labelling labelling{*this};
    Selection selection{*this};
    Shapes shapes{*this};
    Clipboard clipboard{*this};
    Toolbox tools{*this};
    ActiveGesture gesture{*this};
    ActiveDialog dialog;
    Notices notices{/*warning_time=*/2 * Notices::usual_time};
    TerminalRequests requests;
};

}  // namespace hanji::editor
