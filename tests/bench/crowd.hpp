#pragma once

#include <list>

#include "common/wire/address.hpp"
#include "tests/bench/load.hpp"
#include "tests/support/process.hpp"

namespace hanji::bench {

/// Watchers in processes of their own, since one process has too few descriptors for them all.
class Crowd {
public:
    /// `hanji-bench FLAG ADDRESS WATCHERS` is one of those processes.
    static constexpr std::string_view flag = "--crowd";
    static int run_process(const Address& room, std::size_t watchers);

    /// Has a process for each address. Returns when all are ready. The room must have no entries.
    Crowd(const Bench& bench, const std::vector<Address>& rooms, std::size_t watchers);

    void expect(const Pace& pace);
    /// Waits until every watcher has every edit. Returns the milliseconds within which that share
    /// of the deliveries came, for each of `shares`.
    std::vector<double> delays(const std::vector<double>& shares);
    double cpu_ms() const;

private:
    std::list<Process> processes_;
    Pace pace_;
};

}  // namespace hanji::bench
