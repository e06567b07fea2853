#include "client/cli/commands.hpp"
#include "client/cli/live_workspace.hpp"
#include "client/editor/editor.hpp"
#include "client/screen/curses_screen.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

Result<> prepare_file(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return {};
    if (path.extension() != ".hanji") {
        return fail("{0}: no such file or command; a new room would be {0}.hanji",
                    display_name(path));
    }
    return path.parent_path() == data_folder() ? make_folders(data_folder()) : Result<>();
}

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
    return fail("{}; edits that may not have been saved: {}", synced.error().message, pending);
}

/// Returns false, having done nothing, if the room holds a game.
Result<bool> edit_drawing(const EditArguments& arguments) {
    const Doorbell news;
    ClientOptions options;
    options.name = arguments.name;
    options.predict = true;
    options.presence = true;
    // Edits never wait. This bounds how long the player can hold up the screen.
    options.patience = std::chrono::seconds(3);
    options.reports = editor::is_noteworthy;
    options.on_change = [&] { news.ring(); };
    HANJI_ASSIGN(
        JoinedRoom room,
        JoinedRoom::join(arguments.room, std::move(options),
                         arguments.share ? std::optional(arguments.sharing) : std::nullopt));
    if (room.client().view().notes.match() && arguments.share)
        return fail("a game is shared through hanji-server");
    if (room.client().view().notes.match()) return false;
    if (arguments.size)
        HANJI_TRY(at_place(describe(arguments.room), set_size(room.client(), *arguments.size)));

    LiveWorkspace workspace(room.client(), news);
    if (arguments.share) workspace.ask(directive::Order{"invite"});
    editor::Editor editor(workspace, {.name = arguments.name, .title = title_of(arguments.room)});
    HANJI_TRY(run_in_terminal(editor, news));
    HANJI_TRY(at_place(describe(arguments.room), finish_saving(room.client())));
    return true;
}

}  // namespace

Result<> edit(const EditArguments& arguments) {
    HANJI_TRY(check_terminal());
    if (const auto* path = std::get_if<fs::path>(&arguments.room)) HANJI_TRY(prepare_file(*path));
    HANJI_ASSIGN(const bool edited, edit_drawing(arguments));
    if (edited) return {};
    return play_omok({{.room = arguments.room, .name = arguments.name}, /*watch=*/true});
}

}  // namespace hanji::cli
