// Edits on their way from one writer to many watchers, beside Redis and the bare relay.

#include "common/system/files.hpp"
#include "tests/bench/load.hpp"
#include "tests/bench/recordings.hpp"
#include "tests/bench/relay.hpp"

namespace hanji::bench {
namespace {

using Measure = std::function<double(Load&)>;
using Side = std::function<double()>;

/// As many as `hanji run` puts in a message.
constexpr std::size_t batch_size = 4096;

/// Gives each kind of board the same audience, on a server of its own.
struct Boards {
    const Bench& bench;
    std::size_t watchers;

    Side hanji(const Measure& measure, const HanjiServer::Options& options = {}) const {
        return [=, this] {
            const HanjiServer server(bench, options);
            return run(measure, hanji_board(server.room("bench")));
        };
    }

    Side redis(const Measure& measure, std::size_t per_publish = 1) const {
        return [=, this] { return run(measure, redis_board(RedisServer(bench), per_publish)); };
    }

    Side redis_with_batches(const Measure& measure) const {
        return
            [=, this] { return run(measure, redis_batch_board(RedisServer(bench), batch_size)); };
    }

    Side relay(const Measure& measure, std::size_t per_write) const {
        return [=, this] { return run(measure, Relay(bench).board(per_write)); };
    }

    /// Millions of edits a second, from the start of the program until every watcher has them all.
    Side hanji_run(std::size_t edits) const {
        must(write_file(bench.folder / "edits.txt", script_of_edits(edits)));
        return [=, this] {
            const HanjiServer server(bench);
            Load load(hanji_board(server.room("bench"), Writer::elsewhere), watchers);
            const auto start = Clock::now();
            const Process writer({"hanji", "run", "edits.txt", "--on", server.room("bench").text()},
                                 bench.folder);
            const std::chrono::duration<double, std::micro> time = load.await(edits) - start;
            return static_cast<double>(edits) / time.count();
        };
    }

    double run(const Measure& measure, std::unique_ptr<Board> board) const {
        Load load(std::move(board), watchers);
        return measure(load);
    }
};

/// How many times as fast Hanji is to be.
struct Targets {
    std::size_t watchers = 0;
    double single_edits = 0;
    std::optional<double> equal_batches;
    std::size_t script_lines = 0;
};

}  // namespace

void measure_throughput(const Bench& bench) {
    const Measure millions = [&](Load& load) {
        return load.edits_per_second(bench.quick ? 200 : 700) / 1e6;
    };
    for (const Targets& target : {Targets{10, 4, {}, 2'000'000}, Targets{100, 12, 0.5, 2'000'000},
                                  Targets{1000, 20, 1, 500'000}}) {
        const Boards on{bench, target.watchers};
        std::vector sides = {on.hanji(millions), on.hanji_run(target.script_lines),
                             on.redis(millions), on.redis_with_batches(millions),
                             on.relay(millions, batch_size)};
        if (on.watchers == 10) sides.push_back(on.hanji(millions, {.build = Build::released}));
        if (on.watchers == 100) sides.push_back(on.hanji(millions, {.is_private = true}));
        if (on.watchers == 1000) sides.push_back(on.redis(millions, 512));
        const auto rates = interleaved(bench.rounds(), sides);

        const std::string name = fmt::format("Durable edits, {} watchers", on.watchers);
        const std::string piped = name + ", from hanji run";
        bench.report({name, rates[0], "M/s", "Redis, one by one", rates[2], target.single_edits});
        bench.report(
            {piped, rates[1], "M/s", "Redis, 4,096 a batch", rates[3], target.equal_batches});
        bench.report({piped, rates[1], "M/s", "bare relay", rates[4]});
        if (on.watchers == 10) bench.report({name, rates[0], "M/s", "released", rates[5], 3});
        if (on.watchers == 100)
            bench.report({name + ", with TLS", rates[5], "M/s", "plain", rates[0]});
        if (on.watchers == 1000)
            bench.report({name, rates[0], "M/s", "Redis, 512 a PUBLISH", rates[5], 1});
    }
}

void measure_delay(const Bench& bench) {
    for (const std::size_t watchers : {10, 1000}) {
        std::array<std::vector<double>, 4> tails;
        const auto median_of = [&](std::size_t side) -> Measure {
            return [&, side](Load& load) {
                const auto delays = load.delays(bench.quick ? 500 : 1500);
                tails.at(side).push_back(quantile(delays, 0.99));
                return quantile(delays, 0.5);
            };
        };
        const bool are_few = watchers == 10;
        const Boards on{bench, watchers};
        std::vector sides = {on.hanji(median_of(0)), on.redis(median_of(1)),
                             on.relay(median_of(2), 1)};
        if (are_few) sides.push_back(on.hanji(median_of(3), {.is_private = true}));
        const auto medians = interleaved(bench.rounds(), sides);

        const std::string of = fmt::format("delay, {} watchers at 1,000 edits/s", watchers);
        const auto if_few = [&](bool few, double target) {
            return few == are_few ? std::optional(target) : std::nullopt;
        };
        bench.report({"Median " + of, medians[0], "ms", "Redis", medians[1], {}, if_few(true, 1)});
        bench.report(
            {"Median " + of, medians[0], "ms", "bare relay", medians[2], {}, if_few(false, 1.15)});
        const double tail = quantile(tails[0], 0.5);
        bench.report({"99th percentile " + of,
                      tail,
                      "ms",
                      "Redis",
                      quantile(tails[1], 0.5),
                      {},
                      if_few(true, 1.25)});
        bench.report({"99th percentile " + of, tail, "ms", "bare relay", quantile(tails[2], 0.5)});
        if (are_few)
            bench.report({"Median " + of + ", with TLS", medians[3], "ms", "plain", medians[0]});
    }
}

void measure_pipe(const Bench& bench) {
    constexpr std::size_t count = 300'000;
    must(write_file(bench.folder / "edits.txt", script_of_edits(count)));
    must(write_file(bench.folder / "edits.resp", redis_board(RedisServer(bench), 1)->edits(count)));

    const auto ours = [&] {
        const HanjiServer server(bench);
        return count /
               ms_to_run(bench, {"hanji", "run", "edits.txt", "--on", server.room("bench").text()});
    };
    const auto theirs = [&] {
        const RedisServer server(bench);
        const std::string line =
            fmt::format("exec redis-cli -h 127.0.0.1 -p {} --pipe <edits.resp", server.port());
        return count / ms_to_run(bench, {"sh", "-c", line});
    };
    const auto rates = interleaved(bench.rounds(), {ours, theirs});
    bench.report(
        {"One hanji run piping 300,000 edits", rates[0], "k/s", "redis-cli --pipe", rates[1], 2});
}

}  // namespace hanji::bench
