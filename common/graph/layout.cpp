// Takes a graph apart into what can be laid out alone, and packs the parts.

#include "common/graph/layout.hpp"

#include <algorithm>
#include <map>

#include <boost/pending/disjoint_sets.hpp>

#include "common/graph/fitting.hpp"
#include "common/graph/indices.hpp"

namespace hanji::graph {
namespace {

constexpr Size gap_between_parts{3, 1};
/// From a frame's walls to what it holds.
constexpr Point frame_margin{2, 1};

/// What has been laid out together, and moves together.
struct Block {
    Component content;
    Size size;

    void take(const Block& other) {
        std::ranges::copy(other.content.nodes, std::back_inserter(content.nodes));
        std::ranges::copy(other.content.edges, std::back_inserter(content.edges));
    }
};

class Partitioner {
public:
    Partitioner(const Graph& graph, const DrawSettings& settings)
        : graph_(graph),
          settings_(settings),
          is_open_(graph.nodes.size()),
          sets_(graph.nodes.size()) {
        for (const int node : indices_of(graph.nodes))
            members_[graph.nodes[node].parent].push_back(node);
        for (const int index : indices_of(graph.edges)) add_edge(index);
        std::map<int, int> first_peers;
        for (const int node : indices_of(graph.nodes)) {
            const Node& it = graph.nodes[node];
            if (it.parent != none && is_open_[it.parent]) sets_.union_set(node, it.parent);
            const int peer = first_peers.try_emplace(it.peers, node).first->second;
            if (it.peers != none && graph.nodes[peer].parent == it.parent)
                sets_.union_set(node, peer);
        }
        layout_.boxes.resize(graph.nodes.size());
        layout_.labels.resize(graph.nodes.size());
        layout_.routes.resize(graph.edges.size());
        layout_.captions.resize(graph.edges.size());
    }

    Result<Layout> run() && {
        HANJI_ASSIGN(const Block all, lay_out_members(none, graph_.direction, settings_.width));
        layout_.size = all.size;
        return std::move(layout_);
    }

private:
    /// A group is open if an edge crosses its frame. Any other is laid out first, and is then a
    /// box.
    void add_edge(int index) {
        const Edge& edge = graph_.edges[index];
        if (edge.from != edge.to &&
            (graph_.is_within(edge.from, edge.to) || graph_.is_within(edge.to, edge.from)))
            return;
        leaving_[edge.from].push_back(index);
        sets_.union_set(edge.from, edge.to);
        for (const auto& [end, other] : {std::pair(edge.from, edge.to), {edge.to, edge.from}}) {
            for (int group = graph_.nodes[end].parent; !graph_.is_within(other, group);
                 group = graph_.nodes[group].parent)
                is_open_[group] = true;
        }
    }

    void gather(int node, Component& component) {
        component.nodes.push_back(node);
        std::ranges::copy(leaving_[node], std::back_inserter(component.edges));
        if (!is_open_[node]) return;
        for (const int member : members_[node]) gather(member, component);
    }

    Result<Block> lay_out_members(int group, Way direction, int width) {
        std::vector<Component> components;
        std::map<std::size_t, int> component_of;
        for (const int member : members_[group]) {
            const auto [known, is_new] =
                component_of.try_emplace(sets_.find_set(member), count_of(components));
            if (is_new) components.emplace_back();
            gather(member, components[known->second]);
        }
        std::vector<Block> blocks;
        for (Component& component : components) {
            std::ranges::sort(component.edges);
            HANJI_ASSIGN(blocks.emplace_back(), lay_out_component(component, direction, width));
        }
        return pack(blocks, diagram::axis_of(direction) == Axis::down, width);
    }

    Result<Block> lay_out_component(const Component& component, Way direction, int width) {
        std::map<int, Block> insides;
        for (const int node : component.nodes) {
            if (is_open_[node] || members_[node].empty()) continue;
            const Way inner = graph_.nodes[node].direction.value_or(direction);
            HANJI_ASSIGN(insides[node], lay_out_members(node, inner, width - 2 * frame_margin.x));
            layout_.boxes[node] =
                Rect::of(insides[node].size).grown(frame_margin.x, frame_margin.y);
        }
        Block block{component};
        DrawSettings settings = settings_;
        settings.width = std::max(width, 1);
        HANJI_ASSIGN(block.size, fit(graph_, component, direction, settings, layout_));
        for (const auto& [node, inside] : insides) {
            Rect frame = layout_.boxes[node];
            frame.top += heading_rows(layout_.labels[node]);
            shift(inside, frame.origin() + offset_in(frame.size(), inside.size));
            block.take(inside);
        }
        return block;
    }

    /// Parts that run down stand side by side as far as the width goes, and the others are stacked.
    Block pack(const std::vector<Block>& blocks, bool is_side_by_side, int width) {
        Block all;
        Point next;
        for (const Block& block : blocks) {
            if (next.x > 0 && (!is_side_by_side || next.x + block.size.width > width))
                next = {0, all.size.height + gap_between_parts.height};
            shift(block, next);
            all.take(block);
            all.size = all.size | Size{next.x + block.size.width, next.y + block.size.height};
            next.x += block.size.width + gap_between_parts.width;
        }
        return all;
    }

    void shift(const Block& block, Point by) {
        for (const int node : block.content.nodes) layout_.boxes[node] = layout_.boxes[node] + by;
        for (const int edge : block.content.edges) {
            Route& route = layout_.routes[edge];
            route.label = route.label + by;
            for (Point& corner : route.corners) corner = corner + by;
        }
    }

    const Graph& graph_;
    DrawSettings settings_;
    std::map<int, std::vector<int>> members_;
    /// The edges that can be drawn, by the node that they leave.
    std::map<int, std::vector<int>> leaving_;
    std::vector<bool> is_open_;
    boost::disjoint_sets_with_storage<> sets_;
    Layout layout_;
};

}  // namespace

Result<Layout> lay_out(const Graph& graph, const DrawSettings& settings) {
    return Partitioner(graph, settings).run();
}

}  // namespace hanji::graph
