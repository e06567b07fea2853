#include <algorithm>
#include <array>

#include <boost/json.hpp>
#include <fmt/ranges.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "tests/bench/crowd.hpp"
#include "tests/bench/relay.hpp"

namespace hanji::bench {

double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples.at(
        static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1) + 0.01));
}

std::vector<double> interleaved(int rounds, const std::vector<std::function<double()>>& sides) {
    std::vector<std::vector<double>> samples(sides.size());
    for (int round = 0; round < rounds; ++round) {
        show_progress(fmt::format("round {} of {}", round + 1, rounds));
        for (std::size_t side = 0; side < sides.size(); ++side)
            samples[side].push_back(sides[side]());
    }
    std::vector<double> medians;
    for (const auto& side : samples) medians.push_back(quantile(side, 0.5));
    return medians;
}

namespace {

constexpr auto groups = std::to_array<std::pair<std::string_view, void (*)(const Bench&)>>({
    {"throughput", measure_throughput},
    {"delay", measure_delay},
    {"pipe", measure_pipe},
    {"blocks", measure_blocks},
    {"stalls", measure_stalls},
    {"undo", measure_undo},
    {"flood", measure_flood},
    {"bytes", measure_bytes},
    {"memory", measure_memory},
    {"cores", measure_cores},
    {"scaling", measure_scaling},
    {"diagrams", measure_diagrams},
    {"graphs", measure_graphs},
    {"history", measure_history},
    {"guests", measure_guests},
    {"service", measure_service},
    {"crowd", measure_crowd},
    {"failover", measure_failover},
});

double judged_value(const Figure& figure) {
    return figure.other_name.empty() ? figure.value : figure.value / figure.other;
}

bool is_met(const Figure& figure) {
    const double value = judged_value(figure);
    return value >= figure.at_least.value_or(value) && value <= figure.at_most.value_or(value);
}

std::string as_text(const Figure& figure) {
    std::string line = fmt::format("{:<66} {:>8.4g} {:<5}", figure.name, figure.value, figure.unit);
    if (!figure.other_name.empty())
        line += fmt::format("  {} {:.4g}: {:.2f}x", figure.other_name, figure.other,
                            judged_value(figure));
    if (figure.at_least) line += fmt::format("  (at least {})", *figure.at_least);
    if (figure.at_most) line += fmt::format("  (at most {:.5g})", *figure.at_most);
    return is_met(figure) ? line : line + "  MISSED";
}

std::string as_json(const Figure& figure) {
    boost::json::object line{{"name", figure.name}, {"value", figure.value}, {"unit", figure.unit}};
    if (!figure.other_name.empty()) {
        line["other"] = {{"name", figure.other_name}, {"value", figure.other}};
        line["ratio"] = judged_value(figure);
    }
    if (figure.at_least) line["at_least"] = *figure.at_least;
    if (figure.at_most) line["at_most"] = *figure.at_most;
    if (figure.at_least || figure.at_most) line["met"] = is_met(figure);
    return boost::json::serialize(line);
}

int run(std::vector<std::string_view> words) {
    if (words.size() == 3 && words[0] == Crowd::flag)
        return Crowd::run_process(must(Address::parse(words[1])),
                                  std::stoul(std::string(words[2])));
    if (words.size() == 1 && words[0] == Relay::flag) return Relay::run_process();
    const bool json = std::erase(words, "--json") > 0;
    const Bench bench{.quick = std::erase(words, "--quick") > 0,
                      .folder = std::filesystem::temp_directory_path() /
                                fmt::format("hanji-bench-{:x}", random_id()),
                      .report = [json](const Figure& figure) {
                          hide_progress();
                          must(write_file("-", (json ? as_json(figure) : as_text(figure)) + '\n'));
                      }};
    std::vector<std::string_view> names;
    for (const auto& [name, measure] : groups) names.push_back(name);
    if (!std::ranges::all_of(
            words, [&](std::string_view word) { return std::ranges::count(names, word) > 0; })) {
        fmt::print(stderr, "usage: hanji-bench [--quick] [--json] [{}]...\n",
                   fmt::join(names, "|"));
        return 2;
    }
    int status = EXIT_SUCCESS;
    const auto is_left_out = [&](std::string_view name) {
        return !words.empty() && std::ranges::count(words, name) == 0;
    };
    std::erase_if(names, is_left_out);
    for (std::size_t number = 0; const auto& [name, measure] : groups) {
        if (is_left_out(name)) continue;
        show_group(name, ++number, names.size());
        try {
            must(make_folders(bench.folder));
            measure(bench);
        } catch (const std::exception& error) {
            hide_progress();
            fmt::print(stderr, "hanji-bench: {}: {}\n", name, error.what());
            status = EXIT_FAILURE;
        }
        std::filesystem::remove_all(bench.folder);
        // Freeing gigabytes holds up the disk, which the next group is not to pay for.
        ::sync();
    }
    hide_progress();
    return status;
}

}  // namespace
}  // namespace hanji::bench

int main(int argc, char** argv) {
    hanji::allow_many_descriptors();
    return hanji::bench::run({argv + 1, argv + argc});
}
