#pragma once

#include <optional>
#include <string>

#include "client/embed/rooms.hpp"
#include "client/replay/survey_view.hpp"
#include "common/omok/match.hpp"

// The subcommands of `hanji`, each with its arguments as the command line gives them.
namespace hanji::cli {

struct EditArguments {
    RoomPlace room;
    std::string name;
    std::optional<Size> size;
    bool share = false;
    Sharing sharing;
};
Result<> edit(const EditArguments& arguments);

struct RunArguments {
    std::string script = "-";
    RoomPlace room;
    std::string name;
    std::string out_folder = ".";
    bool strict = false;
};
Result<> run_script(const RunArguments& arguments);

struct AdminArguments {
    Address room;
    std::string word;
    std::string argument;
    std::string output = "-";
};
Result<> administer(const AdminArguments& arguments);

struct RoomsArguments {
    Address server;
};
Result<> list_rooms(const RoomsArguments& arguments);

struct RecoverArguments {
    std::string file;
    std::string target;
};
Result<> recover(const RecoverArguments& arguments);

struct WatchArguments {
    RoomPlace room;
    std::string from;
};
Result<> watch(const WatchArguments& arguments);

struct StatsArguments {
    RoomPlace room;
    bool json = false;
};
Result<> print_stats(const StatsArguments& arguments);

struct ForkArguments {
    RoomPlace room;
    std::string target;
    std::string at;
    bool no_history = false;
};
Result<> fork(const ForkArguments& arguments);

struct LogArguments {
    RoomPlace room;
    bool json = false;
    std::string author;
    std::string from;
    std::string to;
};
Result<> print_log(const LogArguments& arguments);

struct ReplayArguments {
    RoomPlace room;
    double speed = 1;
    bool verify = false;
};
Result<> replay(const ReplayArguments& arguments);

struct ExportArguments {
    RoomPlace room;
    std::string format;
    std::string output = "-";
    std::string at;
    std::optional<SurveyView::Kind> view;
};
Result<std::string> parse_export_format(std::string_view text);
Result<> export_room(const ExportArguments& arguments);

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
Result<> play_omok(const OmokPlayArguments& arguments);

struct OmokBotArguments : GameArguments {
    std::string engine;
    int games = 0;
};
Result<> run_omok_bot(const OmokBotArguments& arguments);

struct OmokJudgeArguments {
    std::string file;
    omok::Rule rule = omok::Rule::freestyle;
};
Result<> judge_omok(const OmokJudgeArguments& arguments);

/// Runs `hanji`, and returns its exit status.
int run(int argc, char** argv);

}  // namespace hanji::cli
