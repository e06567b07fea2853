// The commands that open the editor.

#include "client/cli/commands.hpp"
#include "client/cli/earlier_work.hpp"
#include "client/cli/keys.hpp"
#include "client/cli/live_workspace.hpp"
#include "client/cli/options.hpp"
#include "client/cli/question.hpp"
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

/// Waits a little for the last edits. Returns how many have no outcome.
std::size_t finish_saving(Client& client, bool is_on_server) {
    if (!is_on_server || client.view().connection == Connection::online)
        client.wait_until_settled(std::chrono::seconds(is_on_server ? 2 : 10));
    // Stops any reading of the log that is still under way.
    client.give_up_in({});
    return client.view().pending;
}

struct Edited {
    /// Nothing if the room holds a game, and was not edited.
    std::optional<Canvas> canvas;
    std::size_t unsent = 0;
};

Result<Edited> run_editor(const Arguments& arguments, PictureDocument* document, Client& client,
                          editor::Keymap keymap, const WakeEvent& wake) {
    if (client.view().notes.rules_state() && arguments.share)
        return fail("a game is shared through hanji-server");
    if (client.view().notes.rules_state()) return Edited{};
    if (arguments.size)
        HANJI_TRY(at_place(describe(arguments.room), set_size(client, *arguments.size)));
    const auto* room_file = std::get_if<fs::path>(&arguments.room);
    AnswerSettings answering{.edited_path = room_file != nullptr ? *room_file : fs::path()};
    if (document != nullptr) {
        document->current_canvas = [&] {
            // If the draft has failed, what the screen shows is all the more worth saving.
            std::ignore = client.sync();
            return client.view().canvas;
        };
        answering = {.edited_path = document->file().path, .picture = document->file().picture};
    }

    LiveWorkspace workspace(client, wake, std::move(answering));
    if (arguments.share) workspace.ask(order::Invite{});
    editor::Editor editor(
        client, workspace,
        {.name = arguments.name,
         .title = document != nullptr ? document->name() : title_of(arguments.room),
         .keymap = std::move(keymap),
         .document = document,
         .is_host = arguments.share});
    HANJI_TRY(run_in_terminal(editor, wake));
    const std::size_t unsent =
        finish_saving(client, std::holds_alternative<Address>(arguments.room));
    return Edited{client.view().canvas, unsent};
}

Result<Edited> join_and_edit(const Arguments& arguments, PictureDocument* document,
                             ClientOptions options, std::optional<EarlierWork> earlier) {
    HANJI_ASSIGN(editor::Keymap keymap, user_keymap());
    const WakeEvent wake;
    options.name = arguments.name;
    options.predict = true;
    options.presence = true;
    // A question about the history soon says so if the server is out of reach.
    options.offline_limit = std::chrono::seconds(3);
    options.reports = editor::is_noteworthy;
    options.on_change = [&] { wake.signal(); };
    auto room = join_room(arguments.room, std::move(options),
                          arguments.share ? std::optional(arguments.sharing) : std::nullopt);
    if (earlier)
        HANJI_TRY(room ? earlier->offer_in(*room) : earlier->offer_without_room(room.error()));
    // This unlocks the files, for the user's other editors.
    earlier.reset();
    if (!room) return fail(room.error());
    return run_editor(arguments, document, room->client(), std::move(keymap), wake);
}

Result<> edit_room(const Arguments& arguments) {
    EarlierWork earlier(arguments.room, arguments.name, title_of(arguments.room));
    ClientOptions options;
    earlier.prepare(options);
    const auto unsent_file = options.unsent_file;
    HANJI_ASSIGN(const Edited edited,
                 join_and_edit(arguments, nullptr, std::move(options), std::move(earlier)));
    if (!edited.canvas) return watch_omok(arguments.room, arguments.name);
    if (edited.unsent == 0) return {};
    const auto kept = unsent_file->finish();
    return fail("{}: edits that have not been saved: {}; {}", describe(arguments.room),
                edited.unsent,
                kept ? "they are kept, and will be offered when you next join"
                     : "they could not be kept: " + kept.error().message);
}

Result<bool> ask_to_recover(const std::string& name, bool file_changed) {
    return ask_user(fmt::format("{} has unsaved edits from last time{}. Recover them? [Y/n]", name,
                                file_changed ? ", and the file has changed since" : ""),
                    {"yes", "no"})
        .map([](char answer) { return answer == 'y'; });
}

Result<> edit_picture(const fs::path& path, Arguments arguments) {
    HANJI_ASSIGN(const auto document,
                 PictureDocument::open(path, arguments.reading, std::exchange(arguments.size, {})));
    HANJI_TRY(document->prepare_draft(
        [&](bool file_changed) { return ask_to_recover(display_name(path), file_changed); }));
    arguments.room = document->draft().room();
    HANJI_ASSIGN(const Edited edited, join_and_edit(arguments, document.get(), {}, std::nullopt));
    if (edited.canvas && document->holds(*edited.canvas)) {
        document->draft().remove();
    } else if (edited.unsent > 0) {
        return fail("{}: not saved, and its draft lacks the last edits: {}", display_name(path),
                    edited.unsent);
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
    return edit_room(arguments);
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
