#include "common/graph/graph.hpp"

namespace hanji::graph {

Result<int> Graph::add(Node node) {
    if (std::ssize(nodes) >= max_nodes) return fail("a graph has at most {} nodes", max_nodes);
    nodes.push_back(std::move(node));
    return static_cast<int>(nodes.size()) - 1;
}

Result<> Graph::add(Edge edge) {
    if (std::ssize(edges) >= max_edges) return fail("a graph has at most {} edges", max_edges);
    edges.push_back(std::move(edge));
    return {};
}

bool Graph::is_within(int node, int group) const {
    while (node != group && node != none) node = nodes[node].parent;
    return node == group;
}

std::vector<bool> Graph::groups() const {
    std::vector<bool> is_group(nodes.size());
    for (const Node& node : nodes) {
        if (node.parent != none) is_group[node.parent] = true;
    }
    return is_group;
}

}  // namespace hanji::graph
