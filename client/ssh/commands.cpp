// The commands that an ssh guest can give.

#include "client/guest/batch_work.hpp"
#include "client/script/script_runner.hpp"
#include "client/ssh/editor_program.hpp"
#include "client/ssh/job_program.hpp"
#include "common/secure/secrets.hpp"
#include "common/text/unicode.hpp"
#include "common/usage/room_values.hpp"

namespace hanji::ssh {
namespace {

/// Says something, and ends.
class Reply : public Program {
public:
    explicit Reply(Output output) : output_(std::move(output)) {}
    bool has_ended() const override { return true; }
    Output take_output() override { return std::exchange(output_, {}); }

private:
    Output output_;
};

struct Arguments {
    std::string name;
    bool strict = false;
    ExportOptions exporting;
};

Usage commands(Arguments& arguments) {
    Usage program{
        .name = "hanji",
        .summary = "A shared text canvas. Without a command, you get the editor",
        .examples = {"ssh -p PORT ROOM@HOST", "ssh -p PORT ROOM@HOST run --help"},
        .commands = {{"edit", "The editor", {"ssh -t -p PORT ROOM@HOST edit --name ann"}},
                     {"run", "Run a script from stdin", {"ssh -p PORT ROOM@HOST run < script.txt"}},
                     {"export",
                      "Write the room to stdout",
                      {"ssh -p PORT ROOM@HOST export --format svg > room.svg"}}}};
    program.commands[0].add("--name", "NAME", arguments.name, parse_name,
                            "A new name for your key to keep");
    program.commands[1].add("--name", "NAME", arguments.name, parse_name,
                            "Who you are; by default the name that your key keeps");
    program.commands[1].add_flag("--strict", arguments.strict,
                                 "Stop at the first line that fails, with status 1");
    add_export_options(program.commands[2], arguments.exporting, "txt by default");
    return program;
}

Result<> run_script(Client& client, bool strict, Pipes& pipes) {
    // Its settings name no folder, so it can reach no file.
    ScriptRunner runner(client, {.strict = strict,
                                 .answering = {.max_cells = guest::max_exported_cells},
                                 .stop = pipes.stop_token(),
                                 .print = [&](std::string_view text) { return pipes.print(text); },
                                 .warn =
                                     [&](std::size_t line, std::string_view why) {
                                         std::ignore = pipes.write(
                                             {.err = fmt::format("stdin:{}: {}\n", line, why)});
                                     }});
    for (bool more = true; more && !runner.has_ended(); runner.report()) {
        HANJI_ASSIGN(const auto bytes, pipes.read());
        // Being removed from the room ends even a script that is waiting for its next line.
        if (client.connection() == Connection::ended) return fail(client.trouble());
        if (!bytes) continue;
        more = !bytes->empty();
        HANJI_TRY(runner.feed(*bytes));
    }
    HANJI_TRY(runner.finish());
    if (runner.has_failed()) return fail("stopped by --strict");
    return {};
}

JobProgram::Work script(const Launch& launch, bool strict) {
    return [&runtime = launch.runtime, guest = launch.guest, strict](Pipes& pipes) {
        ClientOptions options;
        options.name = guest.name;
        options.strict = strict;
        options.on_change = [&] { pipes.wake(); };
        return with_client(runtime, guest, std::move(options), pipes.stop_token(),
                           [&](Client& client) {
                               runtime.log(guest, "runs a script in " + guest.room);
                               return run_script(client, strict, pipes);
                           });
    };
}

JobProgram::Work export_of(const Launch& launch, ExportOptions options) {
    if (options.settings.format.empty())
        options.settings.format = format_for_stdout(options.settings);
    return [&runtime = launch.runtime, guest = launch.guest, options,
            has_terminal = launch.terminal.has_value()](Pipes& pipes) -> Result<> {
        Losses losses;
        HANJI_ASSIGN(const std::string content, export_for(runtime, guest, guest::Invites::any,
                                                           options, losses, pipes.stop_token()));
        if (has_terminal && !is_utf8(content))
            return fail("{} is not for a terminal; leave out -t", options.settings.format);
        for (const std::string& loss : losses.messages())
            HANJI_TRY(pipes.write({.err = fmt::format("stdout: {}\n", loss)}));
        return pipes.print(content);
    };
}

}  // namespace

std::shared_ptr<Program> start_program(Launch launch, const std::string& command) {
    Arguments arguments;
    const Usage program = commands(arguments);
    const Parsed parsed = parse_command_line(program, command.empty()     ? "edit"
                                                      : command == "help" ? "--help"
                                                                          : command);
    if (parsed.command == nullptr)
        return std::make_shared<Reply>(Output{parsed.out, parsed.err, parsed.status});

    std::string& name = launch.guest.name;
    name = arguments.name.empty() ? launch.keys.name_of(launch.guest.secret) : arguments.name;
    if (parsed.command->name == "export")
        return JobProgram::start(launch, export_of(launch, arguments.exporting));
    if (parsed.command->name == "run") {
        if (name.empty()) name = "guest-" + digest_of("name" + launch.guest.secret).substr(0, 6);
        return JobProgram::start(launch, script(launch, arguments.strict));
    }
    if (launch.terminal) return start_editor(std::move(launch));
    return std::make_shared<Reply>(Output{
        .err =
            "hanji: the editor needs a terminal; use ssh -t, or give the command run or export\n",
        .status = 1});
}

}  // namespace hanji::ssh
