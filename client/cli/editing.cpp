#include "client/cli/editing.hpp"

#include "client/cli/commands.hpp"
#include "client/cli/earlier_work.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/keys.hpp"
#include "client/cli/live_files.hpp"
#include "client/cli/options.hpp"
#include "client/cli/question.hpp"
#include "client/cli/recent.hpp"
#include "client/cli/shared_gateway.hpp"
#include "client/editor/editor.hpp"
#include "client/editor/room_events.hpp"
#include "client/live/live_workspace.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/artwork/commands.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

Result<> set_size(Client& client, Size size) {
    const RoomView room = client.view();
    if (room.canvas().size() == size) return {};
    if (room.seq > 0) {
        return fail("the canvas is already {}x{}; --size is for a new one",
                    room.canvas().size().width, room.canvas().size().height);
    }
    HANJI_TRY(client.send(make_command(Verb::new_canvas).with(size.width).with(size.height)));
    return client.sync();
}

/// A draft of the first release has only the cells of its picture.
Result<> complete_old_draft(Client& client, const Properties& properties) {
    if (!client.view().artwork.settings().empty()) return {};
    SettingValues values;
    store(properties, values);
    for (const auto& [key, value] : values)
        HANJI_TRY(client.send(property_command(key.field, value)));
    return {};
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
    std::optional<Artwork> artwork;
    std::size_t unsent = 0;
};

/// One run of the editor.
class EditorRun {
public:
    /// `document` is null for a room.
    EditorRun(const Editing& editing, FileDocument* document, Ending& ending)
        : editing_(editing), document_(document), ending_(ending) {}

    Result<Edited> join_and_edit(const RoomPlace& place, ClientOptions options,
                                 std::optional<EarlierWork> earlier) {
        HANJI_ASSIGN(editor::Keymap keymap, user_keymap());
        options.name = editing_.name;
        prepare_for_editor(options);
        options.reports = editor::is_noteworthy;
        options.on_change = wake_.signaller();
        auto room = join_room(place, std::move(options),
                              editing_.share ? std::optional(editing_.sharing) : std::nullopt);
        if (earlier)
            HANJI_TRY(room ? earlier->offer_in(*room) : earlier->offer_without_room(room.error()));
        // This unlocks the files, for the user's other editors.
        earlier.reset();
        if (!room) return fail(room.error());
        HANJI_ASSIGN(const auto gateway,
                     start_shared_gateway(editing_.gateway, editing_.sharing, *room));
        return edit(room->client(), gateway.get(), std::move(keymap));
    }

private:
    /// `gateway` may be null.
    Result<Edited> edit(Client& client, Gateway* gateway, editor::Keymap keymap) {
        const RoomPlace& place = editing_.target.place;
        // Other programs' temporary files would crowd out the user's own.
        if (!editing_.cursor_line && !editing_.target.is_stdin()) note_recent(editing_.target);
        if (client.view().notes.rules_state() && editing_.share)
            return fail("a game is shared through hanji-server");
        ending_.was_shown = true;
        if (client.view().notes.rules_state()) return Edited{};
        if (editing_.size && document_ == nullptr)
            HANJI_TRY(at_place(describe(place), set_size(client, *editing_.size)));

        const auto* file = std::get_if<fs::path>(&place);
        AnswerSettings answering{.folder = ".",
                                 .edited_path = file != nullptr ? *file : fs::path()};
        if (document_ != nullptr) {
            document_->current_artwork = [&] {
                // If the draft has failed, what the screen shows is all the more worth saving.
                std::ignore = client.sync();
                return client.view().artwork;
            };
            HANJI_TRY(complete_old_draft(client, document_->picture().properties()));
            answering.edited_path = document_->path();
            answering.picture = document_->picture();
        }
        LiveFiles files(client, wake_.signaller(), answering, editing_.target);
        LiveWorkspace workspace(client, wake_.signaller(), std::move(answering), &files);
        if (editing_.share) workspace.ask(order::Invite{}, main_plane);
        editor::Editor editor(client, workspace, editor_options(gateway, std::move(keymap)));
        HANJI_TRY(run_in_terminal(editor, wake_));
        if (gateway != nullptr) gateway->stop(Sharing::farewell());
        ending_.next = files.next();
        const std::size_t unsent = finish_saving(client, std::holds_alternative<Address>(place));
        return Edited{client.view().artwork, unsent};
    }

    editor::Options editor_options(const Gateway* gateway, editor::Keymap keymap) const {
        editor::Options options{.name = editing_.name,
                                .title = title_of(editing_.target.place),
                                .keymap = std::move(keymap),
                                .document = document_,
                                .is_host = editing_.share,
                                .can_be_joined = editing_.share || std::holds_alternative<Address>(
                                                                       editing_.target.place),
                                .warning = editing_.warning};
        if (editing_.cursor_line) options.first_row = std::max(*editing_.cursor_line - 1, 0);
        if (gateway != nullptr) options.other_ways_in = std::bind_front(&Gateway::ways_in, gateway);
        return options;
    }

    const Editing& editing_;
    FileDocument* document_;
    Ending& ending_;
    WakeEvent wake_;
};

Result<bool> ask_to_recover(const std::string& name, bool file_changed) {
    return ask_user(fmt::format("{} has unsaved edits from last time{}. Recover them? [Y/n]", name,
                                file_changed ? ", and the file has changed since" : ""),
                    {"yes", "no"})
        .map([](char answer) { return answer == 'y'; });
}

}  // namespace

Result<> edit_room(const Editing& editing, Ending& ending) {
    EarlierWork earlier(editing.target.place, editing.name, title_of(editing.target.place));
    ClientOptions options;
    earlier.prepare(options);
    const auto unsent_file = options.unsent_file;
    HANJI_ASSIGN(const Edited edited,
                 EditorRun(editing, nullptr, ending)
                     .join_and_edit(editing.target.place, std::move(options), std::move(earlier)));
    if (!edited.artwork) return watch_omok(editing.target.place, editing.name);
    if (edited.unsent == 0) return {};
    const auto kept = unsent_file->finish();
    return fail("{}: edits that have not been saved: {}; {}", describe(editing.target.place),
                edited.unsent,
                kept ? "they are kept, and will be offered when you next join"
                     : "they could not be kept: " + kept.error().message);
}

Result<> edit_document(FileDocument& document, const Editing& editing, Ending& ending) {
    HANJI_ASSIGN(const Draft draft, document.prepare_draft([&](bool file_changed) {
        return ask_to_recover(document.full_name(), file_changed);
    }));
    HANJI_ASSIGN(
        const Edited edited,
        EditorRun(editing, &document, ending).join_and_edit(draft.room(), {}, std::nullopt));
    if (edited.artwork && document.holds(*edited.artwork)) {
        draft.remove();
    } else if (edited.unsent > 0) {
        return fail("{}: not saved, and its draft lacks the last edits: {}", document.full_name(),
                    edited.unsent);
    } else {
        fmt::print(stderr, "{}: not saved; the edits will be offered next time\n",
                   document.full_name());
    }
    return {};
}

}  // namespace hanji::cli
