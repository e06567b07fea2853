#include "common/log/cell_history.hpp"
#include "common/log/playback.hpp"
#include "server/sqlite/room_file.hpp"
#include "tests/bench/recordings.hpp"
#include "tests/bench/servers.hpp"

namespace hanji::bench {

void measure_history(const Bench& bench) {
    constexpr Seq entries = 1'000'000;
    constexpr double instant_ms = 100;
    // A bot's edits share commits. A person's each have their own, which takes minutes to record.
    for (const std::size_t per_commit :
         bench.quick ? std::vector<std::size_t>{1000} : std::vector<std::size_t>{1000, 1}) {
        const auto path = bench.folder / fmt::format("history-{}.hanji", per_commit);
        record(path, entries, per_commit);
        const auto archive = must(server::read_room_file(path));
        std::minstd_rand random(2);
        const auto seek = [&] {
            return ms_of([&] { must(Playback(*archive).seek(1 + random() % entries)); });
        };
        const auto history = [&] {
            const Point place{static_cast<int>(random() % 80), static_cast<int>(random() % 24)};
            return ms_of([&] { must(cell_history(*archive, main_plane, place, entries)); });
        };
        const auto medians = interleaved(21, {seek, history});
        const std::string of = fmt::format("1M edits, {} a commit", per_commit);
        bench.report(
            {.name = "Seek, " + of, .value = medians[0], .unit = "ms", .at_most = instant_ms});
        bench.report({.name = "A cell's history, " + of,
                      .value = medians[1],
                      .unit = "ms",
                      .at_most = instant_ms});
        const auto blame = [&](Build build) {
            return [&, build] {
                return ms_to_run(bench, {program("hanji", build), "export", path, "--view", "blame",
                                         "--format", "ansi"});
            };
        };
        const auto ms =
            interleaved(bench.rounds(), {blame(Build::present), blame(Build::released)});
        bench.report({"hanji export --view blame, " + of,
                      ms[0],
                      "ms",
                      "released",
                      ms[1],
                      {},
                      per_commit == 1 ? std::optional(0.1) : std::nullopt});
    }
}

}  // namespace hanji::bench
