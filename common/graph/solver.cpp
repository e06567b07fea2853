#include "common/graph/solver.hpp"

#include <algorithm>
#include <queue>

#include "common/graph/indices.hpp"

namespace hanji::graph {

/// The network simplex method. A spanning tree of arcs that are tight gives each variable its
/// value, and each pivot swaps in an arc whose gap is not kept.
class Solver::Simplex {
public:
    Simplex(std::vector<Arc>& arcs, int variables)
        : arcs_(arcs), real_arcs_(count_of(arcs)), root_(variables), nodes_(variables + 1) {
        for (int node = 0; node < variables; ++node) {
            nodes_[node].up = count_of(arcs_);
            arcs_.push_back({root_, 0, unlimited});
            arcs_.push_back({node, 0, 0});
        }
    }

    std::vector<int> run() && {
        for (int arc = next_entering(); arc >= 0; arc = next_entering()) pivot(arc);
        std::vector<int> values(root_);
        for (const int node : indices_of(values)) values[node] = value(node) - value(origin);
        arcs_.resize(real_arcs_);
        return values;
    }

private:
    struct TreeNode {
        /// The arc to its parent.
        int up = 0;
        int value = 0;
        /// The last pivots after which `value` was worked out, and in which it was on the cycle.
        int known_at = 0;
        int seen_at = 0;
    };

    int parent(int node) const { return arcs_[nodes_[node].up].to; }

    int value(int node) {
        nodes_[root_].known_at = pivots_;
        for (int at = node; nodes_[at].known_at != pivots_; at = parent(at)) path_.push_back(at);
        for (; !path_.empty(); path_.pop_back()) {
            TreeNode& child = nodes_[path_.back()];
            child.value = arcs_[child.up].cost + nodes_[arcs_[child.up].to].value;
            child.known_at = pivots_;
        }
        return nodes_[node].value;
    }

    /// The worst of the next few arcs that are not kept, or -1 if all are.
    int next_entering() {
        constexpr int looked_at = 64;
        int best = -1;
        int least = 0;
        for (int count = 0; count < real_arcs_ && (best < 0 || count < looked_at); ++count) {
            if (++cursor_ >= real_arcs_) cursor_ = 0;
            const Arc& arc = arcs_[cursor_];
            if (arc.room == 0) continue;
            const int slack = arc.cost + value(arc.to) - value(arcs_[cursor_ ^ 1].to);
            if (slack < least) best = cursor_, least = slack;
        }
        return best;
    }

    int common_ancestor(int a, int b) {
        for (;; std::swap(a, b)) {
            if (a == root_ && b == root_) return root_;
            if (a == root_) continue;
            if (std::exchange(nodes_[a].seen_at, pivots_) == pivots_) return a;
            a = parent(a);
        }
    }

    void push(int arc, std::int64_t flow) {
        arcs_[arc].room -= flow;
        arcs_[arc ^ 1].room += flow;
    }

    void pivot(int entering) {
        const int from = arcs_[entering ^ 1].to;
        const int to = arcs_[entering].to;
        const int apex = common_ancestor(from, to);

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
            hanger = std::exchange(nodes_[node].up, hanger) ^ 1;
            is_done = node == leaving;
        }
        ++pivots_;
    }

    std::vector<Arc>& arcs_;
    int real_arcs_;
    int root_;
    std::vector<TreeNode> nodes_;
    std::vector<int> path_;
    int cursor_ = -1;
    int pivots_ = 1;
};

void Solver::prefer(int before, int after, int gap, std::int64_t weight) {
    if (before == after) return;
    arcs_.push_back({after, -gap, weight});
    arcs_.push_back({before, gap, 0});
}

std::vector<int> Solver::play(const std::vector<int>& values, bool upwards) const {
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
    const std::vector<int> down = play(values, false);
    for (const int index : indices_of(values)) values[index] -= down[index];
    return values;
}

std::vector<int> Solver::balanced() {
    std::vector<int> values = lowest();
    const std::vector<int> up = play(values, true);
    // Rounding all halves the same way keeps every whole distance.
    for (const int index : indices_of(values)) values[index] += up[index] / 2;
    return values;
}

}  // namespace hanji::graph
