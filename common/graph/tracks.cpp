// Between two layers, each line that is not straight goes sideways on a track of its own.

#include <algorithm>
#include <map>
#include <set>

#include "common/graph/indices.hpp"
#include "common/graph/layers.hpp"

namespace hanji::graph {
namespace {

/// One run along a track: of a segment, of a fan, or of the half of one before or after a dogleg.
struct Run {
    std::vector<int> segments;
    /// The columns in which lines come to it from above, and leave it downwards.
    std::array<std::set<int>, 2> pins;
    /// Which of its segments' two tracks it is.
    std::array<bool, 2> is_track = {true, true};
    /// The runs that must lie lower, and the number of those that must lie higher.
    std::vector<int> below;
    int waiting_for = 0;
    bool is_placed = false;

    int left() const { return std::min(*pins[upper].begin(), *pins[lower].begin()); }
    int right() const { return std::max(*pins[upper].rbegin(), *pins[lower].rbegin()); }

    /// In this order, lines that go the same way do not cross.
    std::pair<int, int> sort_key() const {
        if (pins[lower].size() > 1) return {0, 0};
        if (pins[upper].size() > 1) return {3, 0};
        const int from = *pins[upper].begin();
        return from < *pins[lower].begin() ? std::pair(1, -from) : std::pair(2, from);
    }
};

class Channel {
public:
    Channel(const Outline& outline, Layers& layers, int layer)
        : layers_(layers), reach_(outline.pitch_across() - 1) {
        std::array<std::map<int, int>, 2> run_at;
        for (const int item : layers.rows[layer]) {
            for (const int index : layers.items[item].segments[lower]) {
                if (layers.segments[index].line != none) add(index, run_at);
                if (layers.segments[index].line == none) taken_.insert(layers.items[item].left);
            }
        }
        std::erase_if(runs_, [](const Run& run) { return run.left() == run.right(); });
        find_order();
    }

    int assign() {
        for (int placed = 0; placed < count_of(runs_); ++placed) {
            if (ready_.empty()) break_cycle();
            const int index = ready_.begin()->second;
            ready_.erase(ready_.begin());
            place(runs_[index]);
        }
        return tracks_;
    }

private:
    void add(int index, std::array<std::map<int, int>, 2>& run_at) {
        const Segment& segment = layers_.segments[index];
        int run = count_of(runs_);
        for (const Side side : sides) {
            if (const auto fan = run_at[side].find(segment.pins[side]); fan != run_at[side].end())
                run = fan->second;
        }
        if (run == count_of(runs_)) runs_.emplace_back();
        runs_[run].segments.push_back(index);
        for (const Side side : sides) {
            runs_[run].pins[side].insert(segment.pins[side]);
            run_at[side][segment.pins[side]] = run;
            taken_.insert(segment.pins[side]);
        }
    }

    /// A line that comes down a column must turn off before another turns into that column.
    void find_order() {
        std::map<int, int> leaving_at;
        for (const int index : indices_of(runs_)) {
            for (const int pin : runs_[index].pins[lower]) leaving_at[pin] = index;
        }
        for (const int index : indices_of(runs_)) {
            for (const int pin : runs_[index].pins[upper]) {
                for (auto other = leaving_at.lower_bound(pin - reach_);
                     other != leaving_at.end() && other->first <= pin + reach_; ++other) {
                    if (other->second == index) continue;
                    runs_[index].below.push_back(other->second);
                    ++runs_[other->second].waiting_for;
                }
            }
        }
        for (const int index : indices_of(runs_)) {
            if (runs_[index].waiting_for == 0) ready_.emplace(runs_[index].sort_key(), index);
        }
    }

    int free_column_near(int middle) const {
        for (int away = 0;; ++away) {
            for (const int column : {middle + away, middle - away}) {
                const auto near = taken_.lower_bound(column - reach_);
                if (column >= 0 && (near == taken_.end() || *near > column + reach_)) return column;
            }
        }
    }

    /// Runs that wait for one another: one is cut in two, of which the first half waits for none.
    void break_cycle() {
        const auto rank_of = [](const Run& run) {
            return std::tuple(!run.is_placed && !run.below.empty(), run.segments.size() == 1,
                              run.right() - run.left());
        };
        const int index =
            static_cast<int>(std::ranges::max_element(runs_, {}, rank_of) - runs_.begin());
        Run& second = runs_[index];
        const int column = free_column_near((second.left() + second.right()) / 2);
        taken_.insert(column);
        for (const int segment : second.segments) layers_.segments[segment].dogleg = column;

        Run first{second.segments,
                  {second.pins[upper], {column}},
                  {true, false},
                  std::exchange(second.below, {})};
        first.below.push_back(index);
        second.pins[upper] = {column};
        second.is_track[upper] = false;
        ++second.waiting_for;
        ready_.emplace(first.sort_key(), count_of(runs_));
        runs_.push_back(std::move(first));
    }

    void place(Run& run) {
        if (count_of(depths_) < run.right() + 2) depths_.resize(run.right() + 2);
        const auto begin = depths_.begin() + run.left();
        const auto end = depths_.begin() + run.right() + 1;
        const int track = *std::max_element(run.left() > 0 ? begin - 1 : begin, end + 1);
        std::fill(begin, end, track + 1);
        tracks_ = std::max(tracks_, track + 1);
        run.is_placed = true;
        for (const int segment : run.segments) {
            for (const Side side : sides) {
                if (run.is_track[side]) layers_.segments[segment].tracks[side] = track;
            }
        }
        for (const int other : run.below) {
            if (--runs_[other].waiting_for == 0) ready_.emplace(runs_[other].sort_key(), other);
        }
    }

    Layers& layers_;
    /// Columns this close count as the same.
    int reach_;
    std::vector<Run> runs_;
    /// The columns of pins, walls and doglegs.
    std::set<int> taken_;
    std::set<std::pair<std::pair<int, int>, int>> ready_;
    /// For each column, the first track below all runs so far.
    std::vector<int> depths_;
    int tracks_ = 0;
};

}  // namespace

int assign_tracks(const Outline& outline, Layers& layers, int layer) {
    return Channel(outline, layers, layer).assign();
}

}  // namespace hanji::graph
