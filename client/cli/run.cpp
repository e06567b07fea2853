#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/cli/target.hpp"
#include "client/embed/fork.hpp"
#include "client/script/script_runner.hpp"
#include "common/system/files.hpp"
#include "common/system/stop_signals.hpp"
#include "common/system/wake_event.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

struct RunArguments {
    std::string script = "-";
    RoomPlace room;
    std::optional<fs::path> edited;
    Part part;
    std::string name;
    std::string out_folder = ".";
    bool strict = false;
};

/// Runs lines as they arrive, and gives warnings as they arrive too.
Result<> feed(ScriptRunner& runner, const Descriptor& input, const std::string& name,
              const WakeEvent& wake) {
    for (bool more = true; more && !runner.has_ended(); runner.report()) {
        if (!wake.wait_with(input.get())) continue;
        HANJI_ASSIGN(const std::string bytes, at_place(name, read_some(input.get())));
        more = !bytes.empty();
        HANJI_TRY(runner.feed(bytes));
    }
    return {};
}

/// A room's file that lasts only as long as this object.
class ScratchRoom {
public:
    ScratchRoom() = default;
    ScratchRoom(const ScratchRoom&) = delete;
    ScratchRoom& operator=(const ScratchRoom&) = delete;
    ~ScratchRoom() { remove(); }

    Result<fs::path> start_with(const Artwork& artwork) {
        std::error_code error;
        std::string folder = fs::temp_directory_path(error) / "hanji-XXXXXX";
        if (error || ::mkdtemp(folder.data()) == nullptr) {
            return fail("cannot make a temporary folder: {}; set TMPDIR",
                        error ? error.message() : system_error_text());
        }
        folder_ = folder;
        fs::path room = folder_ / "edit.hanji";
        HANJI_TRY(make_room_of(artwork, room));
        return room;
    }

    void remove() const {
        std::error_code error;
        if (!folder_.empty()) fs::remove_all(folder_, error);
    }

private:
    fs::path folder_;
};

/// Runs the script in its room, or else on the document. Returns the picture that it leaves.
Result<Artwork> run_script(const RunArguments& arguments, const FileDocument* document) {
    HANJI_ASSIGN(const Descriptor input, open_for_reading(arguments.script));
    const std::string name = arguments.script == "-" ? "stdin" : display_name(arguments.script);

    // Only a room's file has to be closed. Otherwise a signal ends even a join that is under way.
    std::optional<StopSignals> signals;
    const auto* file =
        document != nullptr ? &document->path() : std::get_if<fs::path>(&arguments.room);
    if (file != nullptr) signals.emplace();
    RoomPlace place = arguments.room;
    ScratchRoom temporary;
    if (document != nullptr) {
        HANJI_ASSIGN(place, temporary.start_with(document->picture().artwork));
    }
    const WakeEvent wake;
    ClientOptions options;
    options.name = arguments.name;
    options.strict = arguments.strict;
    options.on_change = wake.signaller();
    HANJI_ASSIGN(JoinedRoom room, join_room(place, std::move(options)));
    const auto close = [&] {
        room.stop_serving();
        temporary.remove();
    };
    const std::jthread closer = signals ? signals->close_before_dying(close) : std::jthread();

    ScriptRunner runner(room.client(),
                        {.strict = arguments.strict,
                         .answering = {.folder = arguments.out_folder,
                                       .shows_progress = true,
                                       .edited_path = file != nullptr ? *file : fs::path()},
                         .print = [](std::string_view text) { return write_file("-", text); },
                         .warn =
                             [&](std::size_t line, std::string_view why) {
                                 fmt::print(stderr, "{}:{}: {}\n", name, line, why);
                             }});
    HANJI_TRY(feed(runner, input, name, wake));
    HANJI_TRY(runner.finish());
    if (runner.has_failed())
        return fail("stopped by --strict{}", document != nullptr ? "; nothing is saved" : "");
    return room.client().view().artwork;
}

Result<> run(const RunArguments& arguments) {
    if (!arguments.edited) return run_script(arguments, nullptr).map([](const Artwork&) {});
    HANJI_ASSIGN(const auto document, open_document({*arguments.edited, arguments.part}));
    for (const std::string& remark : document->remarks())
        fmt::print(stderr, "{}: {}\n", document->full_name(), remark);
    HANJI_ASSIGN(const Artwork artwork, run_script(arguments, document.get()));
    HANJI_ASSIGN(const Losses losses,
                 at_place(document->full_name() + ": not saved",
                          document->save_unattended(artwork, arguments.strict)));
    warn_of(losses, document->full_name());
    return {};
}

void add_edited_file(Usage& usage, RunArguments& arguments) {
    const auto parse = [&arguments](const std::string& text) -> Result<fs::path> {
        HANJI_ASSIGN(const Target target, parse_target(text));
        if (target.file() == nullptr) return fail("that is a room; use --on");
        arguments.part = target.part;
        return *target.file();
    };
    usage
        .add("--edit", "FILE[:LINE]", arguments.edited, parse,
             "Draw on a picture, or on the block at a line of a text, and save at the end")
        .excludes = {"--on"};
    add_lines(usage, arguments.part).needs = {"--edit"};
}

}  // namespace

Usage run_command() {
    Usage usage{"run",
                "Run a script, without a screen",
                {R"(printf 'new 9 1\ntext 1 1 "hello"\nshow\n' | hanji run)",
                 "hanji run logo.txt --on hanji://localhost/plan --strict",
                 R"(echo 'label "db" "cache"' | hanji run --edit README.md:42)"}};
    auto& arguments = usage.runs(run);
    usage.add("SCRIPT", "", arguments.script, "The script; stdin by default");
    usage.add("--on", "ROOM", arguments.room, parse_room_place,
              "Where to draw; in memory by default");
    add_edited_file(usage, arguments);
    add_name(usage, arguments.name);
    usage.add("--out", "DIR", arguments.out_folder, "The folder for the files of S");
    usage.add_flag("--strict", arguments.strict,
                   "Stop at the first line that fails, with status 1");
    return usage;
}

}  // namespace hanji::cli
