// What a server takes: bytes, memory and cores.

#include "client/net/client.hpp"
#include "server/audience/feed.hpp"
#include "tests/bench/load.hpp"
#include "tests/bench/recordings.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

namespace hanji::bench {
namespace {

Client join(const HanjiServer& server, const std::string& room,
            std::initializer_list<std::string> lines = {}) {
    Client client = must(Client::connect(server.room(room), {{.name = "bench"}}));
    for (const std::string& line : lines) must(client.send(command_of(line)));
    must(client.sync());
    return client;
}

/// The bytes of presence that each person is sent in a second, when all of them move all the time.
double cursor_bytes_per_person(int people) {
    ManualRoom room;
    std::vector<ManualRoom::Member*> members;
    for (int person = 0; person < people; ++person)
        members.push_back(&room.join(fmt::format("p{:04}", person), {.presence = true}));
    std::size_t bytes = 0;
    for (int tick = 1; tick <= 100; ++tick) {
        room.now += Duration(10);
        for (auto* member : members) member->session.move_cursor({{tick, 1}});
        room.deliver_to_room();
        bytes += room.deliver_to_members();
    }
    return static_cast<double>(bytes) / people;
}

}  // namespace

void measure_bytes(const Bench& bench) {
    HanjiServer server(bench);
    Load load(hanji_board(server.room("dots")), 1);
    load.edits_per_second(500);
    const auto edits = static_cast<double>(load.edits_sent());
    bench.report({.name = "A single-cell edit on the wire",
                  .value = static_cast<double>(load.bytes_of_first_watcher()) / edits,
                  .unit = "B",
                  .at_most = 12});

    const SealedBatch fill = [&] {
        Client client = join(server, "fill", {"new 200 200"});
        must(client.send(make_command(Verb::fill, {Point{}}, "#")));
        must(client.sync());
        return must(client.archive().batches(1, {})).at(0);
    }();
    server.stop();
    bench.report({.name = "A single-cell edit on disk",
                  .value = static_cast<double>(file_size(server.file_of("dots"))) / edits,
                  .unit = "B",
                  .at_most = 24});
    bench.report({.name = "A fill of a blank 200x200 canvas",
                  .value = static_cast<double>(packet_of(fill)->size()),
                  .unit = "B",
                  .at_most = 128});
    bench.report({"Cursor traffic to each of 1,000 people",
                  cursor_bytes_per_person(1000) / 1000,
                  "kB/s",
                  "of 100",
                  cursor_bytes_per_person(100) / 1000,
                  {},
                  1});
}

void measure_memory(const Bench& bench) {
    const auto idle_watchers = [&] {
        constexpr std::size_t watchers = 10'000;
        const HanjiServer server(bench);
        const Client first = join(server, "idle");
        const double before = server.resident_kb();
        const Load load(hanji_board(server.room("idle")), watchers);
        return (server.resident_kb() - before) / watchers;
    };
    const auto blank_room = [&](const char* line) {
        return [&bench, line] {
            const HanjiServer server(bench);
            const Client client = join(server, "blank", {line});
            return server.resident_kb() / 1024;
        };
    };
    const auto medians =
        interleaved(std::min(bench.rounds(), 3),
                    {idle_watchers, blank_room("new 8192 8192"), blank_room("new 80 24")});
    bench.report({.name = "Memory for each of 10,000 idle watchers",
                  .value = medians[0],
                  .unit = "KB",
                  .at_most = 8});
    bench.report({.name = "Memory for a blank 8192x8192 room, beyond 80x24",
                  .value = medians[1] - medians[2],
                  .unit = "MB",
                  .at_most = 8});
    if (bench.quick) return;

    const HanjiServer server(bench);
    Client client = join(server, "long");
    Edits edits;
    const auto megabytes_after = [&](std::size_t more) {
        for (; more > 0; --more) must(client.send(edits.next_command()));
        must(client.sync());
        return server.resident_kb() / 1024;
    };
    const double early = megabytes_after(2'000'000);
    bench.report(
        {"Memory at 10M entries", megabytes_after(8'000'000), "MB", "at 2M", early, {}, 1.2});
}

void measure_cores(const Bench& bench) {
    const HanjiServer server(bench);
    int rooms_made = 0;
    std::vector<double> cores;
    // Floods inside a ring cost the server far more than they cost its clients.
    const auto floods_per_second = [&](int room_count) {
        const int floods = bench.quick ? 50 : 100;
        std::vector<Client> clients;
        for (int room = 0; room < room_count; ++room) {
            clients.push_back(join(server, std::to_string(++rooms_made),
                                   {"new 4096 4096", "outline 1 1 4096 4096 #"}));
        }
        const double cpu_before = server.cpu_ms();
        const double ms = ms_of([&] {
            for (int flood = 0; flood < floods; ++flood) {
                for (Client& client : clients)
                    must(client.send(
                        make_command(Verb::fill, {Point{9, 9}}, flood % 2 == 0 ? "a" : "b")));
            }
            for (Client& client : clients) must(client.sync());
        });
        if (room_count == 2) cores.push_back((server.cpu_ms() - cpu_before) / ms);
        return static_cast<double>(clients.front().view().seq - 2) * room_count / ms * 1000;
    };
    const auto rates = interleaved(bench.rounds(), {[&] { return floods_per_second(2); },
                                                    [&] { return floods_per_second(1); }});
    bench.report({"Large floods in two busy rooms", rates[0], "/s", "in one", rates[1]});
    bench.report({"Cores that the server uses for those two", quantile(cores, 0.5), "cores"});
}

}  // namespace hanji::bench
