#include <csignal>
#include <cstdio>

#include "client/cli/commands.hpp"

int main(int argc, char** argv) try {
    // A file at its size limit is an error to report, not a reason to die.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    return hanji::cli::run(argc, argv);
} catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "hanji: %s\n", error.what());
    return EXIT_FAILURE;
}
