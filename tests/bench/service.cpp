// Three nodes on PostgreSQL, beside one server on SQLite.

#include "tests/support/service.hpp"

#include <csignal>

#include "client/net/client.hpp"
#include "common/system/environment.hpp"
#include "tests/bench/crowd.hpp"

namespace hanji::bench {
namespace {

using namespace std::chrono_literals;
using Measure = std::function<double(Load&)>;

/// The peak of r/place in 2022.
constexpr double crowd_edits_per_second = 1640;

/// A new room that node 0 owns.
class NewRoom {
public:
    explicit NewRoom(const Service& service)
        : service_(service),
          first_(must(Client::connect(
              at(0), {{.name = "first", .archive_only = true, .creates_room = true}}))) {}

    Address at(std::size_t node) const { return {service_.nodes.at(node).endpoint, name_}; }

private:
    const Service& service_;
    std::string name_ = fmt::format("{:x}", random_id());
    Client first_;
};

/// On SQLite, on the room's owner, and through another node.
std::vector<double> compare(const Bench& bench, const Service& service, const Measure& measure) {
    constexpr std::size_t watchers = 10;
    const auto on_sqlite = [&] {
        const HanjiServer server(bench);
        Load load(hanji_board(server.room("bench")), watchers);
        return measure(load);
    };
    const auto on_node = [&](std::size_t node) {
        const NewRoom room(service);
        Load load(hanji_board(room.at(node)), watchers);
        return measure(load);
    };
    return interleaved(bench.rounds(),
                       {on_sqlite, std::bind_front(on_node, 0), std::bind_front(on_node, 1)});
}

struct CrowdRun {
    double owner_cpu_share = 0;
    double owner_kb_per_second = 0;
    /// Of all nodes, and of the watchers' processes.
    double node_cores = 0;
    double crowd_cores = 0;
    double node_kb = 0;
    std::vector<double> delays;
};

/// One writer on the owner, and watchers spread over `nodes`.
CrowdRun run_crowd(const Bench& bench, const std::vector<std::size_t>& nodes,
                   std::size_t watchers) {
    Service service;
    service.start_all();
    const NewRoom room(service);
    std::vector<Address> addresses;
    for (const std::size_t node : nodes) addresses.push_back(room.at(node));
    Crowd crowd(bench, addresses, watchers);
    Load writer(hanji_board(room.at(0)), 0);
    const auto cpu_of = [&](std::size_t node) { return cpu_ms(*service.nodes.at(node).process); };
    const auto totals = [&] {
        return std::array{cpu_of(0), service.metric(0, "sent_bytes_total"),
                          cpu_of(0) + cpu_of(1) + cpu_of(2), crowd.cpu_ms()};
    };

    const double length_ms = bench.quick ? 2000 : 10'000;
    const Pace pace{Clock::now() + 100ms, crowd_edits_per_second,
                    static_cast<std::size_t>(crowd_edits_per_second * length_ms / 1000)};
    crowd.expect(pace);
    const auto before = totals();
    writer.write_at(pace);
    std::vector<double> delays = crowd.delays({0.5, 0.99});
    const auto after = totals();
    const double elapsed_ms = ms_since(pace.start);
    const auto used = [&](std::size_t index) { return after.at(index) - before.at(index); };
    return {used(0) / length_ms,
            used(1) / length_ms,
            used(2) / elapsed_ms,
            used(3) / elapsed_ms,
            resident_kb(*service.nodes[1].process),
            std::move(delays)};
}

}  // namespace

void measure_service(const Bench& bench) {
    Service service;
    service.start_all();
    const auto rates = compare(bench, service, [&](Load& load) {
        return load.edits_per_second(bench.quick ? 200 : 700) / 1e3;
    });
    bench.report({"Edits in one room, on its owner", rates[1], "k/s", "SQLite", rates[0], 0.5});
    bench.report(
        {"Edits in one room, through another node", rates[2], "k/s", "SQLite", rates[0], 0.5});
    const auto delays = compare(bench, service, [&](Load& load) {
        return quantile(load.delays(bench.quick ? 500 : 1500), 0.5);
    });
    bench.report({"Median delay on the owner", delays[1], "ms", "SQLite", delays[0]});
    bench.report(
        {"Median delay through another node", delays[2], "ms", "SQLite", delays[0], {}, 3});
}

void measure_crowd(const Bench& bench) {
    const int rounds = bench.quick ? 1 : 3;
    std::array<std::vector<CrowdRun>, 3> runs;
    for (int round = 0; round < rounds; ++round) {
        runs[0].push_back(run_crowd(bench, {1, 2}, 100));
        runs[1].push_back(run_crowd(bench, {1, 2}, 10'000));
        runs[2].push_back(run_crowd(bench, {0, 1, 2}, 30'000));
    }
    const auto median = [&](std::size_t side,
                            const std::function<double(const CrowdRun&)>& figure) {
        std::vector<double> samples;
        std::ranges::transform(runs.at(side), std::back_inserter(samples), figure);
        return quantile(samples, 0.5);
    };
    const auto cpu = &CrowdRun::owner_cpu_share;
    const auto sent = &CrowdRun::owner_kb_per_second;
    bench.report({"The owner's CPU, 10,000 watchers elsewhere",
                  median(1, cpu),
                  "cores",
                  "100 watchers",
                  median(0, cpu),
                  {},
                  1.2});
    bench.report({"The owner's bytes sent, likewise",
                  median(1, sent),
                  "kB/s",
                  "100 watchers",
                  median(0, sent),
                  {},
                  1.2});
    const auto delay = [](std::size_t index) {
        return [index](const CrowdRun& run) { return run.delays.at(index); };
    };
    bench.report(
        {"99th percentile delay, 10,000 watchers on two nodes", median(1, delay(1)), "ms"});
    bench.report({"Median delay, 30,000 watchers at 1,640 edits/s", median(2, delay(0)), "ms"});
    bench.report({.name = "Its 99th percentile",
                  .value = median(2, delay(1)),
                  .unit = "ms",
                  .at_most = 1000});
    bench.report({"CPU of the three nodes meanwhile", median(2, &CrowdRun::node_cores), "cores"});
    bench.report({"CPU of the watchers meanwhile", median(2, &CrowdRun::crowd_cores), "cores"});
    bench.report(
        {"Memory of a node with 10,000 watchers", median(2, &CrowdRun::node_kb) / 1024, "MB"});
}

void measure_failover(const Bench& bench) {
    const auto report = [&](const char* name, std::optional<double> target,
                            const std::function<void(Service&)>& fault) {
        std::vector<double> pauses;
        for (int round = 0; round < bench.rounds(); ++round) {
            Service service;
            service.start_all();
            const Client first = must(Client::connect(service.room_at(0), {{.name = "first"}}));
            Client writer = must(Client::connect(service.room_at(1), {{.name = "writer"}}));
            const auto write = [&](int edits) {
                for (int edit = 0; edit < edits; ++edit)
                    must(writer.send(
                        make_command(Verb::put, {{edit % 80, 0}}, std::to_string(edit % 7))));
                must(writer.sync());
            };
            write(100'000);
            fault(service);
            pauses.push_back(ms_of([&] { write(1); }));
        }
        bench.report({.name = fmt::format("Longest pause after {}", name),
                      .value = quantile(pauses, 1),
                      .unit = "ms",
                      .at_most = target});
    };
    const auto signal = [](int number) {
        return [number](Service& service) { service.nodes[0].process->signal(number); };
    };
    report("the owner is killed", 2000, signal(SIGKILL));
    report("the owner is frozen", 10'000, signal(SIGSTOP));
    report("the owner gets SIGTERM", {}, [](Service& service) {
        service.nodes[0].process->signal(SIGTERM);
        service.nodes[0].process->await_error("unloaded");
    });
    report("PostgreSQL is back from a crash", {}, [](Service& service) {
        service.database.crash();
        service.database.start();
    });
}

}  // namespace hanji::bench
