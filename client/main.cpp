#include <csignal>
#include <cstdio>

#include "client/cli/commands.hpp"

namespace hanji::cli {
namespace {

Usage program() {
    return {
        .name = "hanji",
        .summary = "A shared text canvas for terminals",
        .examples = {"hanji plan.hanji --share", "hanji logo.ans", "hanji help export"},
        .notes = {"Without a command, hanji [FILE] is hanji edit [FILE].",
                  "ROOM is a .hanji file, an address hanji://HOST[:PORT][/NAME], an invite, or\n"
                  "@FILE with one in it."},
        .commands = {edit_command(), join_command(), run_command(), import_command(),
                     export_command(), replay_command(), log_command(), watch_command(),
                     stats_command(), fork_command(), restore_command(), recover_command(),
                     gateway_command(), admin_command(), rooms_command(), keys_command(),
                     omok_command()}};
}

}  // namespace
}  // namespace hanji::cli

int main(int argc, char** argv) try {
    // A file at its size limit is an error to report, not a reason to die.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    return hanji::run_program(hanji::cli::program(), {argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "hanji: %s\n", error.what());
    return EXIT_FAILURE;
}
