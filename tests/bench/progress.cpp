#include "tests/bench/progress.hpp"

#include <unistd.h>

#include "tests/bench/bench.hpp"

namespace hanji::bench {
namespace {

struct Progress {
    bool is_terminal = ::isatty(STDERR_FILENO) != 0;
    Clock::time_point start = Clock::now();
    Clock::time_point next_line;
    std::string group;
};

Progress& progress() {
    static Progress state;
    return state;
}

}  // namespace

void show_group(std::string_view name, std::size_t number, std::size_t count) {
    progress().group = fmt::format("[{}/{}] {}", number, count, name);
    progress().next_line = {};
    show_progress("starting");
}

void show_progress(std::string_view doing) {
    Progress& state = progress();
    if (!state.is_terminal && Clock::now() < state.next_line) return;
    state.next_line = Clock::now() + std::chrono::seconds(10);
    const auto seconds = (Clock::now() - state.start) / std::chrono::seconds(1);
    hide_progress();
    fmt::print(stderr, "{}:{:02} {}: {}{}", seconds / 60, seconds % 60, state.group, doing,
               state.is_terminal ? "" : "\n");
}

void hide_progress() {
    if (progress().is_terminal) fmt::print(stderr, "\r\x1b[K");
}

}  // namespace hanji::bench
