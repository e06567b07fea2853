#include <CLI/CLI.hpp>

#include "client/bot/credentials.hpp"
#include "client/cli/commands.hpp"
#include "client/replay/tape.hpp"
#include "common/formats/formats.hpp"
#include "common/system/environment.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

constexpr int exit_usage = 2;

Result<Size> parse_size(std::string_view text) {
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const auto width = to_number<int>(text.substr(0, cross));
    const auto height = to_number<int>(text.substr(std::min(cross + 1, text.size())));
    if (!width || !height)
        return fail("{} is no size; write WxH, such as 120x40", quoted_excerpt(text));
    return canvas_size(*width, *height);
}

/// A parser of one of `words`, which gives its index as a `Choice`.
template <class Choice>
auto one_of(std::vector<std::string_view> words) {
    return [words = std::move(words)](std::string_view text) -> Result<Choice> {
        const auto found = std::ranges::find(words, ascii_lower(text));
        if (found == words.end())
            return fail("expected {}, not {}", fmt::join(words, " or "), quoted_excerpt(text));
        return static_cast<Choice>(found - words.begin());
    };
}

/// A parser of a whole number in a range.
template <class Number = int>
auto between(int least, int most) {
    return [=](std::string_view text) -> Result<Number> {
        const auto number = to_number<int>(text);
        if (!number || *number < least || *number > most)
            return fail("expected {} to {}, not {}", least, most, quoted_excerpt(text));
        return Number(*number);
    };
}

Result<std::string> parse_name(std::string_view text) {
    return check_person_name(text).map([&] { return std::string(text); });
}

Result<double> parse_speed(const std::string& text) {
    char* end = nullptr;
    const double speed = std::strtod(text.c_str(), &end);
    if (speed > 0 && (*end == '\0' || std::string_view(end) == "x"))
        return std::clamp(speed, Tape::slowest, Tape::fastest);
    return fail("{} is no speed; write a number above 0, such as 0.5 or 20", quoted_excerpt(text));
}

/// Builds the parser, and remembers which command it has found.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "hanji " HANJI_VERSION);
        app_.require_subcommand(1);
        app_.footer(
            "Without a command, `hanji [FILE]` is `hanji edit [FILE]`.\n"
            "ROOM is a .hanji file, or an address hanji://HOST[:PORT][/NAME].");
        add_edit();
        add_join();
        add_run();
        add_watch();
        add_log();
        add_stats();
        add_fork();
        add_replay();
        add_export();
        add_recover();
        add_admin();
        add_rooms();
        add_omok();
    }

    int run(std::vector<std::string> words) {
        const auto is_global = [](const std::string& word) {
            return word == "-h" || word == "--help" || word == "--version";
        };
        if (!words.empty() && words.front() == "help") {
            words.erase(words.begin());
            words.emplace_back("--help");
        }
        if (words.empty() || (!is_global(words.front()) && !is_command(words.front())))
            words.insert(words.begin(), "edit");
        try {
            app_.parse(std::vector(words.rbegin(), words.rend()));
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0) return app_.exit(error);
            fmt::print(stderr, "hanji: {}\nSee hanji --help.\n", printable(error.what()));
            return exit_usage;
        }
        const Result<> done = chosen_();
        if (!done) fmt::print(stderr, "hanji: {}\n", done.error().message);
        return done ? EXIT_SUCCESS : EXIT_FAILURE;
    }

private:
    bool is_command(const std::string& word) {
        return !app_.get_subcommands([&](CLI::App* command) { return command->get_name() == word; })
                    .empty();
    }

    /// Adds a subcommand that calls `action`, and returns it with the arguments that it will pass.
    template <class Arguments>
    std::pair<CLI::App&, Arguments&> add_command(const char* name, const char* summary,
                                                 Result<> (*action)(const Arguments&),
                                                 const char* examples, CLI::App* parent = nullptr) {
        auto arguments = std::make_shared<Arguments>();
        CLI::App* command = (parent != nullptr ? parent : &app_)->add_subcommand(name, summary);
        command->footer(fmt::format("Examples:\n{}", examples));
        command->callback([=, this] { chosen_ = [=] { return action(*arguments); }; });
        return {*command, *arguments};
    }

    /// Adds an option whose text `parse` turns into `target`, or into a usage error.
    template <class Target, class Parse>
    static CLI::Option* add(CLI::App& command, const std::string& name, const char* placeholder,
                            Target& target, Parse parse, const char* summary) {
        const auto store = [=, &target](const std::string& text) {
            auto parsed = parse(text);
            if (!parsed) throw CLI::ValidationError(name, parsed.error().message);
            target = *std::move(parsed);
        };
        return command.add_option_function<std::string>(name, store, summary)
            ->type_name(placeholder);
    }

    static void add_name(CLI::App& command, std::string& name) {
        name = login_name();
        add(command, "--name", "NAME", name, parse_name, "Who you are; the login name by default");
    }

    static void add_room(CLI::App& command, RoomPlace& room) {
        add(command, "ROOM", "", room, parse_room_place, "A .hanji file, or an address")
            ->required();
    }

    template <class Target>
    static void add_address(CLI::App& command, Target& address) {
        const auto from_environment = find_address("");
        if (from_environment) address = *from_environment;
        add(command, "ADDRESS", "", address, find_address,
            "An address, an invite, or @FILE with one; HANJI_INVITE by default")
            ->required(!from_environment);
    }

    void add_admin() {
        auto [command, arguments] = add_command(
            "admin", "Give an owner's order", administer,
            "  hanji admin @owner.invite invite viewer\n  hanji admin @owner.invite kick eve");
        add(command, "ADDRESS", "", arguments.room, find_address,
            "The room, with an owner's invite")
            ->required();
        command
            .add_option(
                "ORDER", arguments.word,
                "invite, invites, revoke, kick, lock, unlock, protect, unprotect or release")
            ->type_name("")
            ->required();
        command.add_option("ARGUMENT", arguments.argument, "A role, an invite's number, or a name")
            ->type_name("");
        command
            .add_option("-o,--output", arguments.output,
                        "Write the answer to a file that only you can read")
            ->type_name("FILE");
    }

    void add_rooms() {
        auto [command, arguments] = add_command("rooms", "List a server's rooms", list_rooms,
                                                "  hanji rooms hanji://localhost");
        add_address(command, arguments.server);
    }

    void add_recover() {
        auto [command, arguments] =
            add_command("recover", "Copy what is sound in a damaged room", recover,
                        "  hanji recover plan.hanji rescued.hanji");
        command.add_option("FILE", arguments.file, "It is left as it is")
            ->type_name("")
            ->required();
        command
            .add_option("NEW", arguments.target,
                        "The file to make; FILE-recovered.hanji by default")
            ->type_name("");
    }

    void add_edit() {
        auto [command, arguments] =
            add_command("edit", "Edit a room's file, or your default sketch", edit,
                        "  hanji\n  hanji plan.hanji --size 120x40");
        arguments.room = data_folder() / "sketch.hanji";
        add(command, "FILE", "", arguments.room, parse_room_place, "It is made if it is missing");
        add(command, "--size", "WxH", arguments.size, parse_size, "The size of a new canvas");
        auto* share = command.add_flag("--share", arguments.share,
                                       "Host the canvas, and show an invite for a friend");
        add(command, "--listen", "HOST:PORT", arguments.sharing.listen, Endpoint::parse,
            "Where to host it")
            ->needs(share);
        add(command, "--advertise", "HOST:PORT", arguments.sharing.advertise, Endpoint::parse,
            "Where invites lead")
            ->needs(share);
        add_name(command, arguments.name);
    }

    void add_join() {
        auto [command, arguments] =
            add_command("join", "Edit with others, in a room on a server", edit,
                        "  hanji join hanji://localhost/plan --name ann");
        add_address(command, arguments.room);
        add_name(command, arguments.name);
    }

    void add_run() {
        auto [command, arguments] =
            add_command("run", "Run a script, without a screen", run_script,
                        "  printf 'new 9 1\\ntext 1 1 \"hello\"\\nshow\\n' | hanji run\n"
                        "  hanji run logo.txt --on hanji://localhost/plan --strict");
        command.add_option("SCRIPT", arguments.script, "The script; stdin by default")
            ->type_name("");
        add(command, "--on", "ROOM", arguments.room, parse_room_place,
            "Where to draw; in memory by default");
        add_name(command, arguments.name);
        command.add_option("--out", arguments.out_folder, "The folder for the files of S")
            ->type_name("DIR");
        command.add_flag("--strict", arguments.strict,
                         "Stop at the first line that fails, with status 1");
    }

    static void add_when(CLI::App& command, const char* name, std::string& when,
                         const char* summary) {
        command.add_option(name, when, summary)->type_name("SEQ");
    }

    void add_watch() {
        auto [command, arguments] =
            add_command("watch", "Follow a room's log, as JSON lines", watch,
                        "  hanji watch hanji://localhost/plan --from 1");
        add_room(command, arguments.room);
        add_when(command, "--from", arguments.from,
                 "The first entry or mark; the next to come by default");
    }

    void add_log() {
        auto [command, arguments] = add_command(
            "log", "List a room's entries", print_log,
            "  hanji log plan.hanji\n  hanji log plan.hanji --json --author ann --from 100");
        add_room(command, arguments.room);
        command.add_flag("--json", arguments.json, "A line of JSON for each entry");
        command.add_option("--author", arguments.author, "Only this person's entries")
            ->type_name("NAME");
        add_when(command, "--from", arguments.from, "The first entry or mark");
        add_when(command, "--to", arguments.to, "The last entry or mark");
    }

    void add_stats() {
        auto [command, arguments] = add_command("stats", "Sum up who drew what, when and where",
                                                print_stats, "  hanji stats plan.hanji");
        add_room(command, arguments.room);
        command.add_flag("--json", arguments.json, "One JSON object");
    }

    void add_fork() {
        auto [command, arguments] =
            add_command("fork", "Copy a room, even a live one; this is the backup", fork,
                        "  hanji fork hanji://localhost/plan backup.hanji\n"
                        "  hanji fork plan.hanji clean.hanji --at draft --no-history");
        add_room(command, arguments.room);
        command.add_option("NEW", arguments.target, "The file to make")->type_name("")->required();
        add_when(command, "--at", arguments.at, "The last entry or mark to copy");
        command.add_flag("--no-history", arguments.no_history, "Copy only the canvas");
    }

    void add_replay() {
        auto [command, arguments] =
            add_command("replay", "Play a room's recording, or check it", replay,
                        "  hanji replay plan.hanji --speed 10\n  hanji replay plan.hanji --verify");
        add_room(command, arguments.room);
        auto* speed = add(command, "--speed", "X", arguments.speed, parse_speed,
                          "Times as fast as it happened");
        command
            .add_flag("--verify", arguments.verify, "Check the whole log against its checkpoints")
            ->excludes(speed);
    }

    void add_export() {
        auto [command, arguments] = add_command(
            "export", "Write a room's canvas as a picture", export_room,
            "  hanji export plan.hanji\n  hanji export plan.hanji --at 40 -o then.ansi");
        add_room(command, arguments.room);
        add(command, "--format", "F", arguments.format, parse_export_format,
            "By default, the extension of -o, or else txt");
        command.add_option("-o,--output", arguments.output, "Where to write; stdout by default")
            ->type_name("FILE");
        add_when(command, "--at", arguments.at, "The canvas after this entry or mark");
        add(command, "--view", "blame|heat", arguments.view,
            one_of<SurveyView::Kind>({"blame", "heat"}), "Tint cells by author, or by changes");
    }

    template <class Target>
    static void add_rule(CLI::App& command, Target& rule) {
        add(command, "--rule", "RULE", rule,
            one_of<omok::Rule>({omok::rule_names.begin(), omok::rule_names.end()}),
            "freestyle (the default), standard, omok or renju");
    }

    static void add_game_settings(CLI::App& command, GameArguments& arguments) {
        add(command, "--size", "N", arguments.size,
            between(omok::min_board_size, omok::max_board_size),
            "Points a side, 5 to 25; 16 by default");
        add_rule(command, arguments.rule);
        add(command, "--time", "SECONDS", arguments.turn,
            between<std::chrono::seconds>(1, omok::longest_turn.count() / 1000),
            "The limit of a turn; 30 by default");
        add(command, "--on-timeout", "pass|lose", arguments.timeout_loses,
            one_of<bool>({"pass", "lose"}), "pass by default");
    }

    void add_omok() {
        CLI::App* game =
            app_.add_subcommand("omok", "Five in a row: play, bot or judge")->require_subcommand(1);
        game->footer("Examples:\n  hanji omok play --vs computer");

        auto [play, playing] = add_command(
            "play", "Play at one keyboard, in a room, or against the computer", play_omok,
            "  hanji omok play\n  hanji omok play hanji://localhost/game --rule renju --size 15",
            game);
        add(play, "ROOM", "", playing.room, parse_room_place,
            "Where the match is kept; in memory by default");
        add_name(play, playing.name);
        add_game_settings(play, playing);
        auto* versus = add(play, "--vs", "computer", playing.versus_computer,
                           one_of<bool>({"human", "computer"}), "The opponent");
        auto* second = add(play, "--second", "NAME", playing.second_name, parse_name,
                           "The other person at this keyboard");
        play.add_flag("--watch", playing.watch, "Take no seat")->excludes(versus)->excludes(second);

        auto [bot, botting] =
            add_command("bot", "Take a seat as a program", run_omok_bot,
                        "  hanji omok bot hanji://localhost/game --engine ./pbrain-rapfi", game);
        add_address(bot, botting.room);
        botting.name = fmt::format("bot-{:04x}", random_id() % 0x10000);
        add(bot, "--name", "NAME", botting.name, parse_name, "Its name; a new one by default");
        add_game_settings(bot, botting);
        bot.add_option("--engine", botting.engine,
                       "A Gomocup engine, in place of the built-in player")
            ->type_name("PROGRAM");
        add(bot, "--games", "N", botting.games, between(1, 1'000'000),
            "Play this many in a row, and exit");

        auto [judge, judging] = add_command("judge", "Referee a game record", judge_omok,
                                            "  hanji omok judge game.psq --rule renju", game);
        judge.add_option("FILE", judging.file, "A .psq file")->type_name("")->required();
        add_rule(judge, judging.rule);
    }

    CLI::App app_{"Hanji is a shared text canvas for terminals.", "hanji"};
    std::function<Result<>()> chosen_;
};

}  // namespace

int run(int argc, char** argv) {
    return CommandLine().run({argv + 1, argv + argc});
}

}  // namespace hanji::cli
