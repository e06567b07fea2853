// The commands that open the editor.

#include <unistd.h>

#include "client/cli/commands.hpp"
#include "client/cli/keys.hpp"
#include "client/cli/live_workspace.hpp"
#include "client/cli/options.hpp"
#include "client/editor/editor.hpp"
#include "client/editor/room_events.hpp"
#include "client/picture/picture_document.hpp"
#include "client/screen/curses_screen.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
    /// A path may also be a picture's.
    RoomPlace room;
    std::string name;
    std::optional<Size> size;
    bool share = false;
    Sharing sharing;
    ReadSettings reading;
};

Result<> set_size(Client& client, Size size) {
    const RoomView room = client.view();
    if (room.canvas.size() == size) return {};
    if (room.seq > 0) {
        return fail("the canvas is already {}x{}; --size is for a new one",
                    room.canvas.size().width, room.canvas.size().height);
    }
    HANJI_TRY(client.send(make_command(Verb::new_canvas).with(size.width).with(size.height)));
    return client.sync();
}

std::string title_of(const RoomPlace& place) {
    if (const auto* address = std::get_if<Address>(&place)) return address->room;
    const auto* path = std::get_if<fs::path>(&place);
    return path != nullptr ? display_name(path->filename()) : "";
}

/// Waits a little for the last edits, and says so if they are lost.
Result<> finish_saving(Client& client) {
    const bool online = client.view().connection == Connection::online;
    client.give_up_in(online ? Duration(10'000) : Duration(100));
    const auto synced = client.sync();
    // Stops any reading of the log that is still under way.
    client.give_up_in({});
    const std::size_t pending = client.view().pending;
    if (synced || pending == 0) return {};
    return fail(synced.error().kind, "{}; edits that may not have been saved: {}",
                synced.error().message, pending);
}

/// Runs the editor and returns the final canvas. Returns nothing at once if the room holds a game.
Result<std::optional<Canvas>> edit_drawing(const Arguments& arguments, PictureDocument* document) {
    HANJI_ASSIGN(editor::Keymap keymap, user_keymap());
    const WakeEvent wake;
    ClientOptions options;
    options.name = arguments.name;
    options.predict = true;
    options.presence = true;
    // Only the replay player waits for the server. This limits how long it can freeze the screen.
    options.offline_limit = std::chrono::seconds(3);
    options.reports = editor::is_noteworthy;
    options.on_change = [&] { wake.signal(); };
    HANJI_ASSIGN(JoinedRoom room,
                 join_room(arguments.room, std::move(options),
                           arguments.share ? std::optional(arguments.sharing) : std::nullopt));
    Client& client = room.client();
    if (client.view().notes.rules_state() && arguments.share)
        return fail("a game is shared through hanji-server");
    if (client.view().notes.rules_state()) return std::nullopt;
    if (arguments.size)
        HANJI_TRY(at_place(describe(arguments.room), set_size(client, *arguments.size)));
    AnswerSettings answering;
    if (document != nullptr) {
        document->current_canvas = [&] {
            return client.sync().map([&] { return client.view().canvas; });
        };
        answering = {.picture_path = document->file().path, .picture = document->file().picture};
    }

    LiveWorkspace workspace(client, wake, std::move(answering));
    if (arguments.share) workspace.ask(order::Invite{});
    editor::Editor editor(
        client, workspace,
        {.name = arguments.name,
         .title = document != nullptr ? document->name() : title_of(arguments.room),
         .keymap = std::move(keymap),
         .document = document});
    HANJI_TRY(run_in_terminal(editor, wake));
    HANJI_TRY(at_place(describe(arguments.room), finish_saving(client)));
    return client.view().canvas;
}

Result<bool> ask_to_recover(const std::string& name, bool file_changed) {
    for (;;) {
        fmt::print(stderr, "{} has unsaved edits from last time{}. Recover them? [Y/n] ", name,
                   file_changed ? ", and the file has changed since" : "");
        HANJI_ASSIGN(const std::string line, read_some(STDIN_FILENO));
        if (line.empty()) return fail("no answer; the edits are kept for next time");
        const std::string answer = ascii_lower(trimmed(line.substr(0, line.find_first_of("\r\n"))));
        if (answer.empty() || answer == "y" || answer == "yes") return true;
        if (answer == "n" || answer == "no") return false;
    }
}

Result<> edit_picture(const fs::path& path, Arguments arguments) {
    HANJI_ASSIGN(const auto document,
                 PictureDocument::open(path, arguments.reading, std::exchange(arguments.size, {})));
    HANJI_TRY(document->prepare_draft(
        [&](bool file_changed) { return ask_to_recover(display_name(path), file_changed); }));
    arguments.room = document->draft().room();
    HANJI_ASSIGN(const auto canvas, edit_drawing(arguments, document.get()));
    if (canvas && document->holds(*canvas)) {
        document->draft().remove();
    } else {
        fmt::print(stderr, "{}: not saved; the edits will be offered next time\n",
                   display_name(path));
    }
    return {};
}

Result<> edit(const Arguments& arguments) {
    HANJI_TRY(check_terminal());
    if (const auto* path = std::get_if<fs::path>(&arguments.room)) {
        if (!is_room_file(*path)) return edit_picture(*path, arguments);
        if (path->parent_path() == data_folder()) HANJI_TRY(make_folders(data_folder()));
    }
    HANJI_ASSIGN(const auto canvas, edit_drawing(arguments, nullptr));
    return canvas ? Result<>() : watch_omok(arguments.room, arguments.name);
}

}  // namespace

Usage edit_command() {
    Usage usage{"edit",
                "Edit a room's file, a picture, or your default sketch",
                {"hanji", "hanji plan.hanji --size 120x40 --share", "hanji logo.ans"}};
    auto& arguments = usage.runs(edit);
    arguments.room = data_folder() / "sketch.hanji";
    usage.add("FILE", "", arguments.room, parse_room_place, "It is made if it is missing");
    usage.add("--size", "WxH", arguments.size, parse_size, "The size of a new canvas");
    usage.add_flag("--share", arguments.share, "Host the canvas, and show an invite for a friend");
    usage
        .add("--listen", "HOST:PORT", arguments.sharing.listen, Endpoint::parse, "Where to host it")
        .needs = {"--share"};
    usage
        .add("--advertise", "HOST:PORT", arguments.sharing.advertise, Endpoint::parse,
             "Where invites lead")
        .needs = {"--share"};
    add_name(usage, arguments.name);
    add_read_settings(usage, arguments.reading);
    return usage;
}

Usage join_command() {
    Usage usage{"join",
                "Edit with others, in a room on a server",
                {"hanji join hanji://localhost/plan --name ann"}};
    auto& arguments = usage.runs(edit);
    add_address(usage, arguments.room);
    add_name(usage, arguments.name);
    return usage;
}

}  // namespace hanji::cli
