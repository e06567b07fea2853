#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/bench/progress.hpp"
#include "tests/support/must.hpp"

namespace hanji::bench {

struct Figure {
    std::string name;
    double value = 0;
    std::string unit;
    /// What it is measured against in the same run, if anything.
    std::string other_name;
    double other = 0;
    /// A bound on the value, or on its ratio to the other.
    std::optional<double> at_least;
    std::optional<double> at_most;
};

struct Bench {
    bool quick = false;
    /// For this run's files.
    std::filesystem::path folder;
    std::function<void(const Figure&)> report;

    int rounds() const { return quick ? 1 : 5; }
};

using Clock = std::chrono::steady_clock;

inline double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

template <class Work>
double ms_of(Work work) {
    const auto start = Clock::now();
    work();
    return ms_since(start);
}

/// `share` 0.5 is the median.
double quantile(std::vector<double> samples, double share);

/// Runs the sides in turn, `rounds` times, so that noise falls on all alike. Returns each one's
/// median.
std::vector<double> interleaved(int rounds, const std::vector<std::function<double()>>& sides);

// The groups.
void measure_throughput(const Bench& bench);
void measure_delay(const Bench& bench);
void measure_pipe(const Bench& bench);
void measure_blocks(const Bench& bench);
void measure_stalls(const Bench& bench);
void measure_undo(const Bench& bench);
void measure_flood(const Bench& bench);
void measure_bytes(const Bench& bench);
void measure_memory(const Bench& bench);
void measure_cores(const Bench& bench);
void measure_scaling(const Bench& bench);
void measure_diagrams(const Bench& bench);
void measure_graphs(const Bench& bench);
void measure_history(const Bench& bench);
void measure_guests(const Bench& bench);
void measure_service(const Bench& bench);
void measure_crowd(const Bench& bench);
void measure_failover(const Bench& bench);

}  // namespace hanji::bench
