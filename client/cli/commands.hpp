#pragma once

#include <optional>
#include <string>

#include "client/embed/rooms.hpp"

// The subcommands of `hanji`, each with its arguments as the command line gives them.
namespace hanji::cli {

struct EditArguments {
    RoomPlace room;
    std::string name;
    std::optional<Size> size;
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

struct LogArguments {
    RoomPlace room;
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
    std::optional<Seq> at;
};
Result<> export_room(const ExportArguments& arguments);

/// Runs `hanji`, and returns its exit status.
int run(int argc, char** argv);

}  // namespace hanji::cli
