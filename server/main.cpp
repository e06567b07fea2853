#include <cstdio>
#include <cstdlib>

#include "server/cli/options.hpp"
#include "server/kinds/kinds.hpp"

int main(int argc, char** argv) try {
    using namespace hanji::server;
    return hanji::run_program(program(room_kinds()), {argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "hanji-server: %s\n", error.what());
    return EXIT_FAILURE;
}
