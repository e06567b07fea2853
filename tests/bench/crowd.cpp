#include "tests/bench/crowd.hpp"

#include <algorithm>
#include <iostream>
#include <numeric>
#include <sstream>

namespace hanji::bench {

int Crowd::run_process(const Address& room, std::size_t watchers) {
    Load load(hanji_board(room), watchers);
    std::cout << "ready" << std::endl;
    Pace pace;
    Clock::rep start = 0;
    std::cin >> start >> pace.per_second >> pace.edits;
    pace.start = Clock::time_point(Clock::duration(start));
    for (const std::int64_t count : load.watch(pace)) std::cout << count << ' ';
    std::cout << std::endl;
    // Leaving is work for the servers, which is not to be measured.
    std::cin >> start;
    return EXIT_SUCCESS;
}

Crowd::Crowd(const Bench& bench, const std::vector<Address>& rooms, std::size_t watchers) {
    for (const Address& room : rooms) {
        processes_.emplace_back(Words{"hanji-bench", std::string(flag), room.text(),
                                      std::to_string(watchers / rooms.size())},
                                bench.folder);
    }
    for (Process& process : processes_) process.read_line();
}

void Crowd::expect(const Pace& pace) {
    pace_ = pace;
    for (const Process& process : processes_)
        process.write(fmt::format("{} {} {}\n", pace.start.time_since_epoch().count(),
                                  pace.per_second, pace.edits));
}

std::vector<double> Crowd::delays(const std::vector<double>& shares) {
    std::vector<double> counts;
    for (Process& process : processes_) {
        std::istringstream line(process.read_line());
        std::size_t steps = 0;
        for (double count = 0; line >> count; ++steps) {
            counts.resize(std::max(counts.size(), steps + 1));
            counts[steps] += count;
        }
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    std::vector<double> delays;
    for (const double share : shares) {
        const auto steps =
            std::ranges::lower_bound(counts, share * counts.back()) - counts.begin() + 1;
        delays.push_back(static_cast<double>(steps) * 1000 / pace_.per_second);
    }
    return delays;
}

double Crowd::cpu_ms() const {
    double total = 0;
    for (const Process& process : processes_) total += bench::cpu_ms(process);
    return total;
}

}  // namespace hanji::bench
