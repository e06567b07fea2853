// From a graph's file to its drawing, as a whole process.

#include <random>

#include "common/system/files.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/process.hpp"

namespace hanji::bench {
namespace {

/// A tree, and half as many edges again between any two nodes. One edge in five has a label.
std::string random_flowchart(unsigned nodes) {
    std::mt19937 random(nodes);
    std::string source = "flowchart TD\n";
    for (unsigned edge = 1; edge < nodes * 3 / 2; ++edge) {
        const auto to = edge < nodes ? edge : 1 + random() % (nodes - 1);
        source += fmt::format("n{0}[step {0}] -->{1} n{2}[step {2}]\n", random() % to,
                              edge % 5 == 0 ? "|if so|" : "", to);
    }
    return source;
}

double export_ms(const Bench& bench, unsigned nodes) {
    must(write_file(bench.folder / "graph.mmd", random_flowchart(nodes)));
    return ms_of([&] {
        const Finished finished = Process({"hanji", "export", "graph.mmd"}, bench.folder).finish();
        if (finished.status != 0) throw std::runtime_error(finished.err);
    });
}

}  // namespace

void measure_graphs(const Bench& bench) {
    const auto times = interleaved(bench.rounds(), {[&] { return export_ms(bench, 15); },
                                                    [&] { return export_ms(bench, 500); }});
    bench.report({.name = "Drawing 15 nodes", .value = times[0], .unit = "ms", .at_most = 20});
    bench.report({.name = "Drawing 500 nodes", .value = times[1], .unit = "ms", .at_most = 2000});
}

}  // namespace hanji::bench
