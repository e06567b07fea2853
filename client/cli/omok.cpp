#include <list>
#include <thread>

#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/omok/table.hpp"
#include "client/opponent/opponent.hpp"
#include "client/screen/local_terminal.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/omok/match_codec.hpp"
#include "common/omok/psq.hpp"
#include "common/omok/referee.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/names.hpp"

namespace hanji::cli {
namespace {

constexpr const char* computer_name = "computer";

/// A setting that is not given stays as the room has it.
struct GameArguments {
    RoomPlace room;
    std::string name;
    std::optional<int> size;
    std::optional<omok::Rule> rule;
    std::optional<Duration> turn;
    std::optional<bool> timeout_loses;
};

struct OmokPlayArguments : GameArguments {
    bool watch = false;
    bool versus_computer = false;
    /// Of the other person at this keyboard.
    std::string second_name;
};

struct OmokBotArguments : GameArguments {
    std::string engine;
    int games = 0;
};

struct OmokJudgeArguments {
    std::string file;
    omok::Rule rule = omok::Rule::freestyle;
};

ClientOptions options_for(const std::string& name, const WakeEvent* wake) {
    ClientOptions options;
    options.name = name;
    options.reports = [](const Entry& entry) { return entry.rules_state != nullptr; };
    if (wake != nullptr) options.on_change = wake->signaller();
    return options;
}

std::optional<omok::Match> match_in(const Client& client) {
    return omok::match_of(client.view().notes.rules_state());
}

/// Sends a command, and waits to hear whether it was refused.
Result<> send_and_wait(Client& client, Command command) {
    HANJI_TRY(client.send(std::move(command)));
    HANJI_TRY(client.sync());
    return check_none_refused(client.take_events());
}

/// Makes sure that the room holds a match, with whichever settings were asked for.
Result<> set_up(Client& client, const GameArguments& arguments) {
    const auto settings_from = [&](omok::Settings present) {
        return omok::Settings{arguments.size.value_or(present.size),
                              arguments.rule.value_or(present.rule),
                              arguments.turn.value_or(present.turn),
                              arguments.timeout_loses.value_or(present.timeout_loses)};
    };
    const auto is_as_asked = [&] {
        const auto match = match_in(client);
        return match && match->settings == settings_from(match->settings);
    };
    if (is_as_asked()) return {};
    const auto match = match_in(client);
    const omok::Settings wanted = settings_from(match ? match->settings : omok::Settings{});
    // If no setting was asked for, send none, so as to keep any that somebody has just chosen.
    const bool asks_nothing =
        !arguments.size && !arguments.rule && !arguments.turn && !arguments.timeout_loses;
    const auto done = send_and_wait(
        client, asks_nothing ? make_command(Verb::omok) : omok::set_up_command(wanted));
    return is_as_asked() ? Result<>() : done;
}

Result<> sit(Client& client, const std::string& name) {
    HANJI_TRY(client.sync());
    const auto match = match_in(client);
    return match && match->seat_of(name) ? Result<>()
                                         : send_and_wait(client, make_command(Verb::sit));
}

/// The built-in player, on a thread of its own.
class Computer {
public:
    explicit Computer(Client& client)
        : client_(client), thread_([&client] {
              // play_games() resigns and fails when there is no move. Restart it until
              // the client stops.
              while (!omok::play_games(client, computer_name, *omok::built_in_strategy(), 0,
                                       [](const auto&) {}) &&
                     client.sync()) {
              }
          }) {}
    Computer(const Computer&) = delete;
    Computer& operator=(const Computer&) = delete;
    ~Computer() { client_.give_up_in({}); }

private:
    Client& client_;
    std::jthread thread_;
};

/// The names of those at this keyboard. A stored match keeps its players unless others are named.
std::vector<std::string> names_at_keyboard(const OmokPlayArguments& arguments,
                                           const omok::Match& match) {
    std::vector<std::string> names = {arguments.name};
    if (arguments.versus_computer || arguments.watch) return names;
    if (!arguments.second_name.empty()) return {arguments.name, arguments.second_name};
    if (std::holds_alternative<Address>(arguments.room)) return names;
    if (!match.seat_of("")) return {match.seats[0].name, match.seats[1].name};
    return {arguments.name, is_same_person(arguments.name, "guest") ? "friend" : "guest"};
}

Result<> seat_and_play(const OmokPlayArguments& arguments, JoinedRoom& room,
                       const WakeEvent& wake) {
    HANJI_TRY(set_up(room.client(), arguments));
    const auto found = match_in(room.client()).value_or(omok::Match{});
    std::list<Client> others;
    std::vector<omok::Table::LocalPlayer> players;
    for (const std::string& name : names_at_keyboard(arguments, found)) {
        if (name != arguments.name) {
            HANJI_ASSIGN(Client client, room.join_too(options_for(name, &wake)));
            others.push_back(std::move(client));
        }
        Client& client = name == arguments.name ? room.client() : others.back();
        // Whoever finds no seat watches.
        if (!arguments.watch) std::ignore = sit(client, name);
        players.push_back({name, &client});
    }
    std::optional<Computer> computer;
    if (arguments.versus_computer) {
        HANJI_ASSIGN(Client client, room.join_too(options_for(computer_name, nullptr)));
        HANJI_TRY(sit(others.emplace_back(std::move(client)), computer_name));
        computer.emplace(others.back());
    }
    omok::Table table(std::move(players));
    HANJI_TRY(run_in_terminal(table, wake));
    room.client().give_up_in(std::chrono::seconds(2));
    std::ignore = room.client().sync();
    return {};
}

Result<> play_omok(const OmokPlayArguments& arguments) {
    HANJI_TRY(check_terminal());
    if (is_same_person(arguments.name, arguments.second_name) ||
        (arguments.versus_computer && is_same_person(arguments.name, computer_name))) {
        return fail("the two players need different names");
    }
    const WakeEvent wake;
    HANJI_ASSIGN(JoinedRoom room, join_room(arguments.room, options_for(arguments.name, &wake)));
    return at_place(describe(arguments.room), seat_and_play(arguments, room, wake));
}

Result<> run_omok_bot(const OmokBotArguments& arguments) {
    HANJI_ASSIGN(JoinedRoom room, join_room(arguments.room, options_for(arguments.name, nullptr)));
    const auto strategy = arguments.engine.empty() ? omok::built_in_strategy()
                                                   : omok::engine_strategy(arguments.engine);
    HANJI_TRY(at_place(describe(arguments.room), set_up(room.client(), arguments).and_then([&] {
        // Sitting down may start the game, and its clock.
        if (const auto match = match_in(room.client())) strategy->get_ready(*match);
        return sit(room.client(), arguments.name);
    })));
    return omok::play_games(
        room.client(), arguments.name, *strategy, arguments.games, [](const omok::Match& match) {
            std::ignore = write_file("-", fmt::format("game {}: {}\n", match.games, match.news));
        });
}

Result<> judge_omok(const OmokJudgeArguments& arguments) {
    HANJI_ASSIGN(const std::string bytes, read_file(arguments.file, omok::max_psq_bytes));
    const auto record = omok::read_psq(bytes);
    if (!record) return fail("{}:{}", display_name(arguments.file), record.error().message);
    return write_file("-", omok::judge(*record, arguments.rule) + '\n');
}

template <class Target>
void add_rule(Usage& usage, Target& rule) {
    usage.add("--rule", "RULE", rule,
              OneOf<omok::Rule>{{omok::rule_names.begin(), omok::rule_names.end()}},
              "freestyle (the default), standard, omok or renju");
}

void add_game_settings(Usage& usage, GameArguments& arguments) {
    usage.add("--size", "N", arguments.size, Between{omok::min_board_size, omok::max_board_size},
              "Points a side, 5 to 25; 16 by default");
    add_rule(usage, arguments.rule);
    usage.add("--time", "SECONDS", arguments.turn,
              Between<std::chrono::seconds>{1, omok::longest_turn.count() / 1000},
              "The limit of a turn; 30 by default");
    usage.add("--on-timeout", "pass|lose", arguments.timeout_loses, OneOf<bool>{{"pass", "lose"}},
              "pass by default");
}

Usage play_command() {
    Usage usage{
        "play",
        "Play at one keyboard, in a room, or against the computer",
        {"hanji omok play", "hanji omok play hanji://localhost/game --rule renju --size 15"}};
    auto& arguments = usage.runs(play_omok);
    usage.add("ROOM", "", arguments.room, parse_room_place,
              "Where the match is kept; in memory by default");
    add_name(usage, arguments.name);
    add_game_settings(usage, arguments);
    usage.add("--vs", "computer", arguments.versus_computer, OneOf<bool>{{"human", "computer"}},
              "The opponent");
    usage.add("--second", "NAME", arguments.second_name, parse_name,
              "The other person at this keyboard");
    usage.add_flag("--watch", arguments.watch, "Take no seat").excludes = {"--vs", "--second"};
    return usage;
}

Usage bot_command() {
    Usage usage{"bot",
                "Take a seat as a program",
                {"hanji omok bot hanji://localhost/game --engine ./pbrain-rapfi"}};
    auto& arguments = usage.runs(run_omok_bot);
    add_address(usage, arguments.room);
    arguments.name = fmt::format("bot-{:04x}", random_id() % 0x10000);
    usage.add("--name", "NAME", arguments.name, parse_name, "Its name; a new one by default");
    add_game_settings(usage, arguments);
    usage.add("--engine", "PROGRAM", arguments.engine,
              "A Gomocup engine, in place of the built-in player");
    usage.add("--games", "N", arguments.games, Between{1, 1'000'000},
              "Play this many in a row, and exit");
    return usage;
}

Usage judge_command() {
    Usage usage{"judge", "Referee a game record", {"hanji omok judge game.psq --rule renju"}};
    auto& arguments = usage.runs(judge_omok);
    usage.add("FILE", "", arguments.file, "A .psq file").is_required = true;
    add_rule(usage, arguments.rule);
    return usage;
}

}  // namespace

Result<> watch_omok(const RoomPlace& room, const std::string& name) {
    return play_omok({{.room = room, .name = name}, /*watch=*/true});
}

Usage omok_command() {
    return {.name = "omok",
            .summary = "Five in a row: play, bot or judge",
            .examples = {"hanji omok play --vs computer"},
            .commands = {play_command(), bot_command(), judge_command()}};
}

}  // namespace hanji::cli
