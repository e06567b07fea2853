// Edits on their way from one writer to many watchers, beside Redis.

#include "common/system/files.hpp"
#include "tests/bench/load.hpp"
#include "tests/bench/recordings.hpp"

namespace hanji::bench {
namespace {

using Measure = std::function<double(Load&)>;

std::function<double()> on_hanji(const Bench& bench, std::size_t watchers, const Measure& measure,
                                 bool tls = false) {
    return [=, &bench] {
        const HanjiServer server(bench, tls);
        Load load(hanji_board(server.room("bench")), watchers);
        return measure(load);
    };
}

std::function<double()> on_redis(const Bench& bench, std::size_t watchers, const Measure& measure,
                                 std::size_t per_publish = 1) {
    return [=, &bench] {
        const RedisServer server(bench);
        Load load(redis_board(server, per_publish), watchers);
        return measure(load);
    };
}

double seconds_to_run(const Bench& bench, const Words& command) {
    const auto start = Clock::now();
    const Finished finished = Process(command, bench.folder).finish();
    if (finished.status != 0 || !finished.err.empty()) throw std::runtime_error(finished.err);
    return ms_since(start) / 1000;
}

}  // namespace

void measure_throughput(const Bench& bench) {
    const Measure millions = [&](Load& load) {
        return load.deliveries_per_second(bench.quick ? 200 : 700) / 1e6;
    };
    const auto report = [&](std::string name, double ours, const char* other_name, double other,
                            std::optional<double> target) {
        bench.report({std::move(name), ours, "M/s", other_name, other, target});
    };
    for (const auto& [watchers, target] :
         {std::pair<std::size_t, double>{10, 4}, {100, 12}, {1000, 20}}) {
        const std::string name = fmt::format("Durable deliveries, {} watchers", watchers);
        std::vector sides = {on_hanji(bench, watchers, millions),
                             on_redis(bench, watchers, millions)};
        if (watchers == 100) sides.push_back(on_hanji(bench, watchers, millions, /*tls=*/true));
        if (watchers == 1000) sides.push_back(on_redis(bench, watchers, millions, 512));
        const auto rates = interleaved(bench.rounds(), sides);
        report(name, rates[0], "Redis", rates[1], target);
        if (watchers == 100) report(name + ", with TLS", rates[2], "plain", rates[0], {});
        if (watchers == 1000)
            report(name + ", batched peer", rates[0], "Redis, 512 a PUBLISH", rates[2], 1);
    }
}

void measure_delay(const Bench& bench) {
    for (const auto& [watchers, target] : {std::pair<std::size_t, double>{10, 1.25}, {1000, 0.5}}) {
        std::array<std::vector<double>, 3> tails;
        const auto median_of = [&](std::size_t side) -> Measure {
            return [&, side](Load& load) {
                const auto delays = load.delays(bench.quick ? 500 : 1500);
                tails.at(side).push_back(quantile(delays, 0.99));
                return quantile(delays, 0.5);
            };
        };
        std::vector sides = {on_hanji(bench, watchers, median_of(0)),
                             on_redis(bench, watchers, median_of(1))};
        if (watchers == 10) sides.push_back(on_hanji(bench, watchers, median_of(2), /*tls=*/true));
        const auto medians = interleaved(bench.rounds(), sides);
        const std::string of = fmt::format("delay, {} watchers at 1,000 edits/s", watchers);
        bench.report({"Median " + of, medians[0], "ms", "Redis", medians[1], {}, target});
        bench.report({"99th percentile " + of, quantile(tails[0], 0.5), "ms", "Redis",
                      quantile(tails[1], 0.5)});
        if (watchers == 10)
            bench.report({"Median " + of + ", with TLS", medians[2], "ms", "plain", medians[0]});
    }
}

void measure_pipe(const Bench& bench) {
    constexpr std::size_t count = 300'000;
    std::string script;
    Edits edits;
    for (std::size_t line = 0; line < count; ++line) {
        const auto [place, glyph] = edits.next();
        script += fmt::format("put {} {} {}\n", place.x + 1, place.y + 1, glyph);
    }
    must(write_file(bench.folder / "edits.txt", script));
    must(write_file(bench.folder / "edits.resp", redis_board(RedisServer(bench), 1)->edits(count)));

    const auto ours = [&] {
        const HanjiServer server(bench);
        return count / 1e3 /
               seconds_to_run(bench,
                              {"hanji", "run", "edits.txt", "--on", server.room("bench").text()});
    };
    const auto theirs = [&] {
        const RedisServer server(bench);
        return count / 1e3 /
               seconds_to_run(bench,
                              {"sh", "-c",
                               fmt::format("exec redis-cli -h 127.0.0.1 -p {} --pipe <edits.resp",
                                           server.port())});
    };
    const auto rates = interleaved(bench.rounds(), {ours, theirs});
    bench.report(
        {"One hanji run piping 300,000 edits", rates[0], "k/s", "redis-cli --pipe", rates[1], 2});
}

}  // namespace hanji::bench
