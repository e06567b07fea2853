#include <csignal>
#include <cstdio>

#include "server/cli/options.hpp"

int main(int argc, char** argv) try {
    return hanji::run_program(hanji::server::program(), {argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "hanji-server: %s\n", error.what());
    return EXIT_FAILURE;
}
