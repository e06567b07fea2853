#include "client/cli/commands.hpp"
#include "client/cli/options.hpp"
#include "client/script/script_runner.hpp"
#include "common/system/files.hpp"
#include "common/system/stop_signals.hpp"
#include "common/system/wake_event.hpp"
#include "common/text/line_reader.hpp"

namespace hanji::cli {
namespace {

struct Arguments {
    std::string script = "-";
    RoomPlace room;
    std::string name;
    std::string out_folder = ".";
    bool strict = false;
};

/// Runs lines as they arrive, and gives warnings as they arrive too.
Result<> feed(ScriptRunner& runner, const Descriptor& input, const std::string& name,
              const WakeEvent& wake) {
    LineReader lines;
    for (bool more = true; more && !runner.has_ended(); runner.report()) {
        if (!wake.wait_with(input.get())) continue;
        HANJI_ASSIGN(const std::string bytes, at_place(name, read_some(input.get())));
        more = !bytes.empty();
        lines.feed(bytes);
        while (!runner.has_ended()) {
            const auto line = lines.next();
            if (!line) break;
            HANJI_TRY(runner.run_line(lines.line_number(), *line));
        }
    }
    return {};
}

Result<> run_script(const Arguments& arguments) {
    HANJI_ASSIGN(const Descriptor input, open_for_reading(arguments.script));
    const std::string name = arguments.script == "-" ? "stdin" : display_name(arguments.script);

    // Only a room's file has to be closed. Otherwise a signal ends even a join that is under way.
    std::optional<StopSignals> signals;
    const auto* file = std::get_if<std::filesystem::path>(&arguments.room);
    if (file != nullptr) signals.emplace();
    const WakeEvent wake;
    ClientOptions options;
    options.name = arguments.name;
    options.strict = arguments.strict;
    options.on_change = [&] { wake.signal(); };
    HANJI_ASSIGN(JoinedRoom room, join_room(arguments.room, std::move(options)));
    const std::jthread closer =
        signals ? signals->close_before_dying([&] { room.stop_serving(); }) : std::jthread();

    ScriptRunner runner(room.client(),
                        {.strict = arguments.strict,
                         .out_folder = arguments.out_folder,
                         .room_file = file != nullptr ? *file : std::filesystem::path(),
                         .print = [](std::string_view text) { return write_file("-", text); },
                         .warn =
                             [&](std::size_t line, std::string_view why) {
                                 fmt::print(stderr, "{}:{}: {}\n", name, line, why);
                             }});
    HANJI_TRY(feed(runner, input, name, wake));
    HANJI_TRY(runner.finish());
    if (runner.has_failed()) return fail("stopped by --strict");
    return {};
}

}  // namespace

Usage run_command() {
    Usage usage{"run",
                "Run a script, without a screen",
                {R"(printf 'new 9 1\ntext 1 1 "hello"\nshow\n' | hanji run)",
                 "hanji run logo.txt --on hanji://localhost/plan --strict"}};
    auto& arguments = usage.runs(run_script);
    usage.add("SCRIPT", "", arguments.script, "The script; stdin by default");
    usage.add("--on", "ROOM", arguments.room, parse_room_place,
              "Where to draw; in memory by default");
    add_name(usage, arguments.name);
    usage.add("--out", "DIR", arguments.out_folder, "The folder for the files of S");
    usage.add_flag("--strict", arguments.strict,
                   "Stop at the first line that fails, with status 1");
    return usage;
}

}  // namespace hanji::cli
