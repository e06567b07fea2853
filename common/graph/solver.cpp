#include "common/graph/solver.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include "common/graph/indices.hpp"

namespace hanji::graph {

/// The network simplex method. A spanning tree of arcs that are tight gives each variable its
/// value, and each pivot swaps in an arc whose gap is not kept. Values are worked out once a round,
/// and a pivot checks on its own cycle whether it is still needed.
class Solver::Simplex {
public:
    Simplex(std::vector<Arc>& arcs, int variables)
        : arcs_(arcs), real_arcs_(count_of(arcs)), root_(variables), nodes_(variables + 1) {
        for (int node = 0; node < variables; ++node) {
            arcs_.push_back({root_, 0, unlimited});
            hang(node, count_of(arcs_) - 1);
            arcs_.push_back({node, 0, 0});
        }
    }

    std::vector<int> run() && {
        while (pivot_round()) {
        }
        std::vector<int> values(root_);
        for (const int node : indices_of(values))
            values[node] = nodes_[node].value - nodes_[origin].value;
        arcs_.resize(real_arcs_);
        return values;
    }

private:
    struct TreeNode {
        /// The arc to its parent, with that arc's end and cost.
        int up = 0;
        int parent = 0;
        int cost = 0;
        /// As it was at the start of the round.
        int value = 0;
        /// The last walk that passed it, and what that had cost so far.
        int seen_at = 0;
        int walked = 0;
    };

    int parent(int node) const { return nodes_[node].parent; }

    /// Returns the arc that it hung by.
    int hang(int node, int arc) {
        nodes_[node].parent = arcs_[arc].to;
        nodes_[node].cost = arcs_[arc].cost;
        return std::exchange(nodes_[node].up, arc);
    }

    void find_values() {
        nodes_[root_].seen_at = ++walks_;
        std::vector<int> path;
        for (int node = 0; node < root_; ++node) {
            for (int at = node; nodes_[at].seen_at != walks_; at = parent(at)) path.push_back(at);
            for (; !path.empty(); path.pop_back()) {
                TreeNode& child = nodes_[path.back()];
                child.value = child.cost + nodes_[child.parent].value;
                child.seen_at = walks_;
            }
        }
    }

    /// Pivots on each arc whose gap is not kept. It stops early once stale values have wasted more
    /// steps than working them out again takes. Returns whether it has found such an arc.
    bool pivot_round() {
        find_values();
        bool has_any = false;
        wasted_steps_ = 0;
        for (int count = 0; count < real_arcs_ && wasted_steps_ < real_arcs_; ++count) {
            if (++cursor_ >= real_arcs_) cursor_ = 0;
            const Arc& arc = arcs_[cursor_];
            if (arc.room == 0 ||
                arc.cost + nodes_[arc.to].value >= nodes_[arcs_[cursor_ ^ 1].to].value)
                continue;
            has_any = true;
            pivot(cursor_);
        }
        return has_any;
    }

    struct Meeting {
        /// The common ancestor.
        int apex = 0;
        /// By how much the second node's value is above the first's now.
        int rise = 0;
        int steps = 0;
    };

    Meeting meet(int a, int b) {
        ++walks_;
        std::array at = {a, b};
        std::array walked = {0, 0};
        for (int side = 0, steps = 0;; side = at[1 - side] < 0 ? side : 1 - side, ++steps) {
            TreeNode& node = nodes_[at[side]];
            if (std::exchange(node.seen_at, walks_) == walks_)
                return {at[side], (walked[side] - node.walked) * (side == 1 ? 1 : -1), steps};
            node.walked = walked[side];
            walked[side] += node.cost;
            at[side] = at[side] == root_ ? -1 : node.parent;
        }
    }

    void push(int arc, std::int64_t flow) {
        arcs_[arc].room -= flow;
        arcs_[arc ^ 1].room += flow;
    }

    void pivot(int entering) {
        const int from = arcs_[entering ^ 1].to;
        const int to = arcs_[entering].to;
        const auto [apex, rise, steps] = meet(from, to);
        if (arcs_[entering].cost + rise >= 0) {
            wasted_steps_ += steps;
            return;
        }

        // Of the arcs that fill up, the last one on the way round from the apex leaves the tree.
        // With any other choice the method can run in circles.
        std::int64_t flow = arcs_[entering].room;
        int leaving = -1;
        int hanger = entering;
        for (int node = from; node != apex; node = parent(node)) {
            if (const auto room = arcs_[nodes_[node].up ^ 1].room; room < flow)
                flow = room, leaving = node;
        }
        for (int node = to; node != apex; node = parent(node)) {
            if (const auto room = arcs_[nodes_[node].up].room; room <= flow)
                flow = room, leaving = node, hanger = entering ^ 1;
        }
        if (flow > 0) {
            push(entering, flow);
            for (int node = from; node != apex; node = parent(node))
                push(nodes_[node].up ^ 1, flow);
            for (int node = to; node != apex; node = parent(node)) push(nodes_[node].up, flow);
        }

        for (bool is_done = leaving < 0; !is_done;) {
            const int node = arcs_[hanger ^ 1].to;
            hanger = hang(node, hanger) ^ 1;
            is_done = node == leaving;
        }
    }

    std::vector<Arc>& arcs_;
    int real_arcs_;
    int root_;
    std::vector<TreeNode> nodes_;
    int cursor_ = -1;
    int walks_ = 0;
    int wasted_steps_ = 0;
};

void Solver::prefer(int before, int after, int gap, std::int64_t weight) {
    if (before == after) return;
    arcs_.push_back({after, -gap, weight});
    arcs_.push_back({before, gap, 0});
}

std::vector<int> Solver::slacks(const std::vector<int>& values, bool upwards) const {
    std::vector<std::vector<std::pair<int, int>>> onward(variables_);
    for (const int index : indices_of(arcs_)) {
        const Arc& arc = arcs_[index];
        const int from = arcs_[index ^ 1].to;
        if (arc.room == 0) continue;
        const int slack = arc.cost + values[arc.to] - values[from];
        onward[upwards ? arc.to : from].emplace_back(slack, upwards ? from : arc.to);
    }
    std::vector<int> distances(variables_, -1);
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>>
        queue;
    for (queue.emplace(0, origin); !queue.empty();) {
        const auto [distance, node] = queue.top();
        queue.pop();
        if (distances[node] >= 0) continue;
        distances[node] = distance;
        for (const auto& [slack, next] : onward[node]) {
            if (distances[next] < 0) queue.emplace(distance + slack, next);
        }
    }
    return distances;
}

std::vector<int> Solver::lowest() {
    std::vector<int> values = Simplex(arcs_, variables_).run();
    const std::vector<int> down = slacks(values, false);
    for (const int index : indices_of(values)) values[index] -= down[index];
    return values;
}

std::vector<int> Solver::balanced() {
    std::vector<int> values = lowest();
    const std::vector<int> up = slacks(values, true);
    // Rounding all halves the same way keeps every whole distance.
    for (const int index : indices_of(values)) values[index] += up[index] / 2;
    return values;
}

}  // namespace hanji::graph
