// Orders the layers: sweeps that sort each by where its neighbours are, then swaps, from several
// starts.

#include <algorithm>
#include <map>
#include <random>
#include <ranges>

#include "common/graph/indices.hpp"
#include "common/graph/layers.hpp"

namespace hanji::graph {
namespace {

using Kind = Item::Kind;
using Rows = std::vector<std::vector<int>>;

class Orderer {
public:
    Orderer(const Outline& outline, Layers& layers)
        : outline_(outline), layers_(layers), items_(layers.items), keys_(items_.size()) {}

    void run() {
        constexpr int most_starts = 12;
        constexpr int items_sorted = 6000;
        const int starts = std::clamp(items_sorted / count_of(items_), 1, most_starts);
        for (int start = 0; start < starts && fewest_ > 0; ++start) {
            begin_from(start);
            improve();
        }
        layers_.rows = std::move(best_);
        for (const std::vector<int>& row : layers_.rows) number(row);
    }

private:
    /// An item, or a frame with all that it has in this layer.
    struct Entry {
        double key = 0;
        int frame = none;
        std::vector<int> items;
    };

    void number(const std::vector<int>& row) {
        for (const int order : indices_of(row)) items_[row[order]].order = order;
    }

    int order_beyond(int segment, Side side) const {
        return items_[layers_.segments[segment].items[side]].order;
    }

    void walk(int item, int& count) {
        for (std::vector<int> todo = {item}; !todo.empty();) {
            const int at = todo.back();
            todo.pop_back();
            if (keys_[at] > 0) continue;
            keys_[at] = ++count;
            for (const int segment : std::views::reverse(items_[at].segments[lower]))
                todo.push_back(layers_.segments[segment].items[lower]);
        }
    }

    /// The first start follows the source's order, and wins every tie.
    void begin_from(int start) {
        std::ranges::fill(keys_, 0);
        int count = 0;
        for (const int item : indices_of(items_)) {
            if (start > 0) keys_[item] = static_cast<double>(random_());
            if (items_[item].kind == Kind::box && items_[item].segments[upper].empty())
                walk(item, count);
        }
        for (const int item : indices_of(items_)) {
            if (items_[item].kind == Kind::box) walk(item, count);
        }
        for (std::vector<int>& row : layers_.rows) sort(row, upper, /*weighs_walls=*/false);
    }

    void improve() {
        constexpr int most_sweeps = 12;
        constexpr int patience = 3;
        std::int64_t fewest_here = keep_if_best();
        for (int sweep = 0, idle = 0; sweep < most_sweeps && idle < patience && fewest_ > 0;
             ++sweep) {
            sweep_from(sweep % 2 == 0 ? upper : lower);
            swap_neighbours(/*on_ties=*/sweep % 4 >= 2);
            const std::int64_t found = keep_if_best();
            idle = found < fewest_here ? 0 : idle + 1;
            fewest_here = std::min(fewest_here, found);
        }
    }

    void sweep_from(Side side) {
        const int count = count_of(layers_.rows);
        for (int step = 1; step < count; ++step) {
            std::vector<int>& row = layers_.rows[side == upper ? step : count - 1 - step];
            // An item without neighbours there stays behind the one before it.
            double key = -1;
            for (const int item : row) {
                const std::vector<int>& segments = items_[item].segments[side];
                double sum = 0;
                for (const int segment : segments) sum += order_beyond(segment, side);
                if (!segments.empty()) key = sum / count_of(segments);
                keys_[item] = key;
            }
            sort(row, side, /*weighs_walls=*/true);
        }
    }

    void sort(std::vector<int>& row, Side fixed, bool weighs_walls) {
        contents_.clear();
        for (const int item : row) {
            const Item& it = items_[item];
            if (it.kind == Kind::right_wall) continue;
            contents_[it.is_wall() ? outline_.boxes[it.owner].frame : it.frame].push_back(item);
        }
        row = sorted(none, fixed, weighs_walls);
        number(row);
    }

    std::vector<int> sorted(int frame, Side fixed, bool weighs_walls) {
        std::vector<int> members = std::move(contents_[frame]);
        const auto is_frame = [&](int item) { return items_[item].is_wall(); };
        if (std::ranges::none_of(members, is_frame)) {
            std::ranges::stable_sort(members, {}, [&](int item) { return keys_[item]; });
            return members;
        }
        std::vector<Entry> entries;
        for (const int item : members) {
            entries.push_back(is_frame(item) ? entry_of_frame(item, fixed, weighs_walls)
                                             : Entry{keys_[item], none, {item}});
        }
        std::ranges::stable_sort(entries, {}, &Entry::key);
        keep_frames_in_order(entries, fixed);
        members.clear();
        for (const Entry& entry : entries)
            members.insert(members.end(), entry.items.begin(), entry.items.end());
        return members;
    }

    Entry entry_of_frame(int left_wall, Side fixed, bool weighs_walls) {
        const int frame = items_[left_wall].owner;
        Entry entry{keys_[left_wall], frame, sorted(frame, fixed, weighs_walls)};
        // The items of the right wall follow those of the left one.
        const auto [first, last] = layers_.spans[frame];
        entry.items.insert(entry.items.begin(), left_wall);
        entry.items.push_back(left_wall + last - first + 1);
        double sum = 0;
        int count = 0;
        for (const int item : entry.items) {
            const Item& it = items_[item];
            if (weighs_walls ? it.segments[fixed].empty() : it.is_wall()) continue;
            sum += keys_[item];
            ++count;
        }
        if (count > 0) entry.key = sum / count;
        return entry;
    }

    /// Frames that go on from the fixed layer cannot pass one another.
    void keep_frames_in_order(std::vector<Entry>& entries, Side fixed) const {
        std::vector<int> places;
        std::vector<Entry> going_on;
        const auto wall_of = [&](const Entry& entry) -> const std::vector<int>& {
            return items_[entry.items.front()].segments[fixed];
        };
        for (const int place : indices_of(entries)) {
            if (entries[place].frame == none || wall_of(entries[place]).empty()) continue;
            places.push_back(place);
            going_on.push_back(std::move(entries[place]));
        }
        std::ranges::sort(going_on, {}, [&](const Entry& entry) {
            return order_beyond(wall_of(entry).front(), fixed);
        });
        for (const int index : indices_of(places))
            entries[places[index]] = std::move(going_on[index]);
    }

    /// How many crossings fewer there are if `right` stands before `left`, and how many there are.
    std::pair<int, int> gain_of_swap(const Item& left, const Item& right) const {
        int now = 0;
        int swapped = 0;
        for (const Side side : sides) {
            for (const int one : left.segments[side]) {
                for (const int other : right.segments[side]) {
                    const int lead = order_beyond(other, side) - order_beyond(one, side);
                    now += lead < 0 ? 1 : 0;
                    swapped += lead > 0 ? 1 : 0;
                }
            }
        }
        return {now - swapped, now};
    }

    void swap_neighbours(bool on_ties) {
        constexpr int most_rounds = 6;
        bool has_gained = true;
        for (int round = 0; round < most_rounds && std::exchange(has_gained, false); ++round) {
            for (std::vector<int>& row : layers_.rows) {
                for (int order = 1; order < count_of(row); ++order) {
                    Item& left = items_[row[order - 1]];
                    Item& right = items_[row[order]];
                    if (left.is_wall() || right.is_wall()) continue;
                    const auto [gain, crossings] = gain_of_swap(left, right);
                    if (gain < 0 || (gain == 0 && !(on_ties && crossings > 0))) continue;
                    std::swap(left.order, right.order);
                    std::swap(row[order - 1], row[order]);
                    has_gained = has_gained || gain > 0;
                }
            }
        }
    }

    /// Counts the segments that end further right than a later one, with a Fenwick tree.
    std::int64_t crossings_below(int layer) const {
        std::vector<int> ending(layers_.rows[layer + 1].size() + 1);
        std::int64_t crossings = 0;
        int passed = 0;
        for (const int item : layers_.rows[layer]) {
            const std::vector<int>& segments = items_[item].segments[lower];
            for (const int segment : segments) {
                crossings += passed;
                for (int at = order_beyond(segment, lower) + 1; at > 0; at -= at & -at)
                    crossings -= ending[at];
            }
            for (const int segment : segments) {
                for (int at = order_beyond(segment, lower) + 1; at < count_of(ending);
                     at += at & -at)
                    ++ending[at];
            }
            passed += count_of(segments);
        }
        return crossings;
    }

    std::int64_t keep_if_best() {
        std::int64_t crossings = 0;
        for (int layer = 0; layer + 1 < count_of(layers_.rows); ++layer)
            crossings += crossings_below(layer);
        if (crossings < fewest_) {
            fewest_ = crossings;
            best_ = layers_.rows;
        }
        return crossings;
    }

    const Outline& outline_;
    Layers& layers_;
    std::vector<Item>& items_;
    /// What each item is sorted by.
    std::vector<double> keys_;
    /// Of the layer being sorted: each frame's items, and the left walls of the frames in it.
    std::map<int, std::vector<int>> contents_;
    /// Its numbers are the same everywhere, so an editor foresees what the server will draw.
    std::minstd_rand random_;
    Rows best_;
    std::int64_t fewest_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace

void order_layers(const Outline& outline, Layers& layers) {
    Orderer(outline, layers).run();
}

}  // namespace hanji::graph
