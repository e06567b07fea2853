// Large commands: what they take, and what they do to everybody else.

#include <deque>
#include <set>
#include <thread>

#include "tests/bench/recordings.hpp"
#include "tests/bench/servers.hpp"

namespace hanji::bench {
namespace {

namespace fs = std::filesystem;

constexpr int side = 4096;
constexpr const char* flip = "flip 1 1 4096 4096 across";

/// The file of a room of that name.
fs::path make_room(const Bench& bench, const std::string& name, const std::string& script) {
    show_progress("drawing the room " + name);
    HanjiServer server(bench);
    Scripter(bench, server.room(name)).ms_to_run(script);
    server.stop();
    return server.file_of(name);
}

std::string repeated(const std::string& line, int times) {
    std::string lines;
    for (; times > 0; --times) lines += line + '\n';
    return lines;
}

/// A command and then its undo, on a server that does nothing else.
struct Trials {
    std::vector<double> undo_ms;
    std::vector<double> peak_mb;

    double run(const Bench& bench, const fs::path& room, Build build, const std::string& line) {
        const HanjiServer server(bench, {.build = build, .rooms = {room}});
        Scripter scripter(bench, server.room(room.stem()), build);
        const double ms = scripter.ms_to_run(line);
        undo_ms.push_back(scripter.ms_to_run("undo"));
        peak_mb.push_back(server.peak_kb() / 1024);
        return ms;
    }
};

/// How long each of a person's edits takes, one every 20 ms, until the others have run their lines.
std::vector<double> delays_beside(Scripter& person, std::deque<Scripter>& others,
                                  const std::string& lines) {
    std::vector<double> delays;
    {
        const std::jthread typing([&](const std::stop_token& stop) {
            for (int edit = 0; !stop.stop_requested(); ++edit) {
                delays.push_back(person.ms_to_run(edit % 2 == 0 ? "put 1 1 A" : "put 1 1 B"));
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
        });
        for (const Scripter& other : others) other.start(lines);
        for (Scripter& other : others) other.wait();
    }
    return delays;
}

/// One connection for each of `rooms` runs the lines, while a person types in a quiet room.
void measure_quiet_room(const Bench& bench, const std::string& name,
                        const std::vector<fs::path>& rooms, const std::string& lines) {
    show_progress(name);
    const std::set<fs::path> files(rooms.begin(), rooms.end());
    const HanjiServer server(bench, {.rooms = {files.begin(), files.end()}});
    std::deque<Scripter> busy;
    for (const fs::path& room : rooms) busy.emplace_back(bench, server.room(room.stem()));
    Scripter person(bench, server.room("quiet"));
    person.ms_to_run("put 1 1 x");
    const auto delays = delays_beside(person, busy, lines);
    bench.report({.name = "Median edit in another room, " + name,
                  .value = quantile(delays, 0.5),
                  .unit = "ms"});
    bench.report({.name = fmt::format("Slowest of {} edits, {}", delays.size(), name),
                  .value = quantile(delays, 1),
                  .unit = "ms",
                  .at_most = 50});
}

std::vector<fs::path> copies_of(const Bench& bench, const fs::path& room, int count) {
    std::vector<fs::path> copies;
    for (int copy = 0; copy < count; ++copy) {
        copies.push_back(bench.folder / fmt::format("{}-{}.hanji", room.stem().native(), copy));
        fs::copy_file(room, copies.back());
    }
    return copies;
}

void measure_same_room(const Bench& bench, const fs::path& room) {
    const HanjiServer server(bench, {.rooms = {room}});
    std::deque<Scripter> busy;
    busy.emplace_back(bench, server.room(room.stem()));
    Scripter person(bench, server.room(room.stem()));
    const double one = interleaved(3, {[&] { return busy.front().ms_to_run(flip); }})[0];
    const auto delays = delays_beside(person, busy, repeated(flip, 10));
    bench.report({"Slowest edit in a room that flips 4096x4096", quantile(delays, 1), "ms",
                  "one flip", one});
}

void measure_reopening(const Bench& bench, const fs::path& room) {
    const auto settled_mb = [](const HanjiServer& server) {
        std::this_thread::sleep_for(std::chrono::seconds(7));
        return server.resident_kb() / 1024;
    };
    show_progress("moving, unloading and opening again");
    const HanjiServer server(bench, {.rooms = {room}, .flags = {"--idle", "0"}});
    const double empty = server.resident_kb() / 1024;
    std::optional<Scripter> scripter(std::in_place, bench, server.room(room.stem()));
    scripter->ms_to_run(repeated("move 1 1 4089 4089 4 6", 8));
    const double loaded = settled_mb(server);
    scripter.reset();
    bench.report({"Memory once a room is unloaded after eight moves", settled_mb(server), "MB",
                  "at the start", empty});

    const HanjiServer next(bench, {.rooms = {server.file_of(room.stem())}});
    const double ms = ms_of([&] { scripter.emplace(bench, next.room(room.stem())); });
    bench.report({.name = "Opening and joining that room", .value = ms, .unit = "ms"});
    bench.report({"Its memory then", settled_mb(next), "MB", "before", loaded, {}, 1.25});
    bench.report({"Its peak memory then",
                  next.peak_kb() / 1024,
                  "MB",
                  "before",
                  server.peak_kb() / 1024,
                  {},
                  1.25});
}

}  // namespace

void measure_blocks(const Bench& bench) {
    const fs::path room = make_room(bench, "letters", script_of_letters(side));
    for (const std::string line : {flip, "move 1 1 4089 4089 4 6", "insert row 2"}) {
        Trials ours;
        Trials theirs;
        const auto ms = interleaved(
            bench.rounds(), {[&] { return ours.run(bench, room, Build::present, line); },
                             [&] { return theirs.run(bench, room, Build::released, line); }});
        const auto report = [&](const std::string& name, std::vector<double> Trials::* samples,
                                const char* unit, double at_most) {
            bench.report({name + line,
                          quantile(ours.*samples, 0.5),
                          unit,
                          "released",
                          quantile(theirs.*samples, 0.5),
                          {},
                          at_most});
        };
        bench.report(
            {"4096x4096 random letters: " + line, ms[0], "ms", "released", ms[1], {}, 0.1});
        report("Undo of ", &Trials::undo_ms, "ms", 0.1);
        report("The server's peak memory for ", &Trials::peak_mb, "MB", 1.0 / 3);
    }
}

void measure_stalls(const Bench& bench) {
    std::string stripes = "new 1000 1000\n";
    for (int x = 1; x <= 1000; x += 2) stripes += fmt::format("col {} #\n", x);
    measure_quiet_room(bench, "six rooms flip stripes",
                       copies_of(bench, make_room(bench, "stripes", stripes), 6),
                       repeated("flip 1 1 1000 1000 down", 500));

    const fs::path letters = make_room(bench, "letters", script_of_letters(side));
    measure_quiet_room(bench, "one room flips 4096x4096", {letters}, repeated(flip, 10));
    measure_quiet_room(bench, "six rooms flip 4096x4096", copies_of(bench, letters, 6),
                       repeated(flip, 3));

    const fs::path recording = bench.folder / "recording.hanji";
    record(recording, 2'000'000, 1000);
    measure_quiet_room(bench, "eight reverts run", std::vector(8, recording), "revert bench");
    measure_same_room(bench, letters);
    if (!bench.quick) measure_reopening(bench, letters);
}

}  // namespace hanji::bench
