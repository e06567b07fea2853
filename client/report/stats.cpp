#include "client/report/stats.hpp"

#include <algorithm>

#include <boost/json.hpp>

#include "common/text/times.hpp"

namespace hanji {
namespace {

using std::chrono::seconds;

constexpr std::size_t hottest_count = 10;

struct Activity {
    Time start;
    seconds period{1};
    std::vector<std::uint64_t> edits;
};

/// In at most 24 periods of a round length.
Activity activity_of(const EditStats& stats) {
    constexpr int most_periods = 24;
    const auto& by_second = stats.edits_by_second();
    if (by_second.empty()) return {};
    const auto number = [](std::chrono::sys_seconds time, seconds period) {
        return time.time_since_epoch() / period;
    };
    const auto count = [&](seconds period) {
        return number(by_second.rbegin()->first, period) -
               number(by_second.begin()->first, period) + 1;
    };
    Activity activity;
    for (const int length : {10, 60, 600, 3600, 6 * 3600, 24 * 3600}) {
        if (count(activity.period) > most_periods) activity.period = seconds(length);
    }
    while (count(activity.period) > most_periods) activity.period *= 7;

    const auto first = number(by_second.begin()->first, activity.period);
    activity.start = Time(first * activity.period);
    activity.edits.resize(count(activity.period));
    for (const auto& [time, edits] : by_second)
        activity.edits[number(time, activity.period) - first] += edits;
    return activity;
}

std::vector<EditStats::Author> busiest_first(const EditStats& stats) {
    std::vector<EditStats::Author> authors = stats.authors();
    std::ranges::sort(authors, [](const auto& a, const auto& b) {
        return std::tie(b.edits, a.name) < std::tie(a.edits, b.name);
    });
    return authors;
}

}  // namespace

std::string stats_text(const EditStats& stats) {
    std::string text =
        fmt::format("entries: {}\ncell changes: {}\ncanvas: {}x{}\n\n{:>10}  {:>13}  person\n",
                    stats.seq(), stats.total_changes(), stats.artwork().size().width,
                    stats.artwork().size().height, "edits", "cells changed");
    for (const auto& author : busiest_first(stats))
        text +=
            fmt::format("{:>10}  {:>13}  {}\n", author.edits, author.cells_changed, author.name);

    constexpr std::uint64_t longest_bar = 40;
    const Activity activity = activity_of(stats);
    text += fmt::format("\n{:>10}  in the {} s from\n", "edits", activity.period.count());
    Time start = activity.start;
    for (const std::uint64_t edits : activity.edits) {
        const std::uint64_t most = std::ranges::max(activity.edits);
        text += fmt::format("{:>10}  {}  {}\n", edits, local_time(start),
                            std::string((edits * longest_bar + most - 1) / most, '#'));
        start += activity.period;
    }

    text += fmt::format("\n{:>10}  hottest cells\n", "changes");
    for (const auto& [place, changes] : stats.hottest(hottest_count))
        text += fmt::format("{:>10}  {},{}\n", changes, place.x + 1, place.y + 1);
    return text;
}

std::string stats_json(const EditStats& stats) {
    namespace json = boost::json;
    json::array people;
    for (const auto& author : busiest_first(stats)) {
        people.push_back({{"name", author.name},
                          {"edits", author.edits},
                          {"cells_changed", author.cells_changed}});
    }
    json::array periods;
    const Activity activity = activity_of(stats);
    for (const std::uint64_t edits : activity.edits) {
        const Time start = activity.start + activity.period * std::ssize(periods);
        periods.push_back(
            {{"start", iso_time(start)}, {"seconds", activity.period.count()}, {"edits", edits}});
    }
    json::array hottest;
    for (const auto& [place, changes] : stats.hottest(hottest_count)) {
        hottest.push_back({{"x", place.x + 1}, {"y", place.y + 1}, {"changes", changes}});
    }
    return json::serialize(json::object{{"entries", stats.seq()},
                                        {"changes", stats.total_changes()},
                                        {"width", stats.artwork().size().width},
                                        {"height", stats.artwork().size().height},
                                        {"people", people},
                                        {"activity", periods},
                                        {"hottest", hottest}}) +
           '\n';
}

}  // namespace hanji
