// Layouts, and drawn diagrams as graphs.

#include <random>
#include <set>

#include <fmt/ranges.h>

#include "common/canvas/plain_text.hpp"
#include "common/graph/indices.hpp"
#include "common/graph/proof.hpp"
#include "common/graph/reading.hpp"
#include "common/graph/solver.hpp"
#include "common/notation/notation.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;
using namespace hanji::graph;

namespace {

/// What a graph says, whatever its order and wherever its labels are broken.
std::multiset<std::string> meaning_of(const Graph& graph, bool has_styles = true) {
    const auto name = [&](int node) {
        return node == none ? "" : in_one_row(graph.nodes[node].label);
    };
    std::multiset<std::string> meaning;
    for (const int node : indices_of(graph.nodes)) {
        meaning.insert(fmt::format("{} in {}, shape {}", name(node), name(graph.nodes[node].parent),
                                   has_styles ? static_cast<int>(graph.nodes[node].shape) : 0));
    }
    for (const Edge& edge : graph.edges) {
        std::array ends = {name(edge.from) + (edge.heads[0] != Head::plain ? " <" : ""),
                           name(edge.to) + (edge.heads[1] != Head::plain ? " <" : "")};
        std::ranges::sort(ends);
        meaning.insert(fmt::format("{}: {}", fmt::join(ends, " -- "), in_one_row(edge.label)));
    }
    return meaning;
}

Graph graph_in(const Canvas& canvas) {
    const diagram::Boxes boxes{diagram::Grid(canvas)};
    return must(read(boxes, boxes.within(canvas.bounds()))).graph;
}

/// Empty if they say the same.
std::string difference_of(const Graph& wanted, const Graph& found, bool has_styles = true) {
    const auto one = meaning_of(wanted, has_styles);
    const auto other = meaning_of(found, has_styles);
    std::vector<std::string> lost;
    std::vector<std::string> gained;
    std::ranges::set_difference(one, other, std::back_inserter(lost));
    std::ranges::set_difference(other, one, std::back_inserter(gained));
    if (lost.empty() && gained.empty()) return {};
    return fmt::format("lost [{}], gained [{}]", fmt::join(lost, "; "), fmt::join(gained, "; "));
}

Graph random_graph(std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const auto words = [&](std::string text, int most) {
        constexpr std::array more = {" up",    " read-only", " over", " v2",   " 한글",
                                     " (all)", " id:",       " a.b",  "\nnext"};
        for (int count = below(most + 1); count > 0; --count) text += more[below(count_of(more))];
        return text;
    };
    Graph graph{.direction = diagram::all_ways[below(4)]};
    const int groups = below(2) * below(5);
    const int count = groups * 2 + 1 + below(12);
    for (int index = 0; index < count; ++index) {
        // Each group has a member.
        const bool is_first_member = index >= groups && index < 2 * groups;
        const int parent =
            is_first_member ? index - groups : below(std::min(index, groups) + 1) - 1;
        graph.nodes.push_back({words(fmt::format("n{}", index), index < groups ? 6 : 3),
                               index < groups ? Shape::box : static_cast<Shape>(below(6)),
                               index < groups, parent});
    }
    const auto end = [&] { return below(8) == 0 ? below(count) : groups + below(count - groups); };
    for (int left = below(2 * count); left > 0; --left) {
        Edge edge{end(), end(), below(3) == 0 ? words(fmt::format("e{}", left), 3) : "",
                  static_cast<Stroke>(below(4) == 0 ? below(3) : 0)};
        // DOT has no loop on a cluster, and a loop without a head looks like a box.
        if (edge.from == edge.to && edge.from < groups) continue;
        if (below(6) == 0 && edge.from != edge.to)
            edge.heads = {static_cast<Head>(below(3)), static_cast<Head>(below(3))};
        graph.edges.push_back(std::move(edge));
    }
    return graph;
}

/// Returns what is wrong. A layout that is known to be misread is only counted.
std::string try_seed(std::uint32_t seed, std::uint32_t& tangled) {
    Graph graph = random_graph(seed);
    const bool in_ascii = seed % 3 == 0;
    const auto [layout, canvas, is_faithful] =
        must(make_proof(graph, {seed % 4 == 0 ? 40 : 100, in_ascii}));
    for (int edge = count_of(graph.edges) - 1; edge >= 0; --edge) {
        if (!layout.routes[edge].corners.empty()) continue;
        if (!graph.groups()[graph.edges[edge].from] && !graph.groups()[graph.edges[edge].to])
            return "an edge between two nodes is left out";
        graph.edges.erase(graph.edges.begin() + edge);
    }
    const Graph found = graph_in(canvas);
    if (const std::string fault = difference_of(graph, found, !in_ascii); !fault.empty())
        return is_faithful ? fault + '\n' + plain_text(canvas) : (++tangled, "");

    if (!is_faithful) return "it is read right, but its proof says otherwise";

    for (const auto& [language, source] :
         {std::pair(notation::Language::mermaid, notation::to_mermaid(found)),
          {notation::Language::dot, notation::to_dot(found)}}) {
        const auto parsed = must(notation::parse(language, source));
        const std::string fault = difference_of(found, std::get<Graph>(parsed.diagram), false);
        if (!fault.empty()) return fault + '\n' + source;
    }
    const Canvas tidied = drawn("tidy", canvas);
    const std::string fault = difference_of(found, graph_in(tidied));
    return fault.empty() ? ""
                         : "after tidy, " + fault + '\n' + plain_text(canvas) + plain_text(tidied);
}

std::string picture_of(std::string_view mermaid, const DrawSettings& settings = {}) {
    return '\n' +
           plain_text(must(notation::draw(notation::Language::mermaid, mermaid, settings)).canvas);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(graph_suite)

// HANJI_SEEDS asks for more, and HANJI_FIRST_SEED for others.
BOOST_AUTO_TEST_CASE(a_layout_reads_as_its_graph) {
    const unsigned seeds = seed_count(300);
    const unsigned first = first_seed();
    std::uint32_t tangled = 0;
    for (std::uint32_t seed = first; seed < first + seeds; ++seed) {
        std::string fault;
        try {
            fault = try_seed(seed, tangled);
        } catch (const std::runtime_error& error) {
            fault = error.what();
        }
        if (fault.find("tidy finds no layout") != std::string::npos) ++tangled, fault.clear();
        BOOST_TEST(fault.empty(), "seed " << seed << ": " << fault);
    }
    BOOST_TEST_MESSAGE(tangled << " are too tangled");
    BOOST_TEST(tangled <= seeds / 500);
}

BOOST_AUTO_TEST_CASE(a_fan_may_have_junctions_side_by_side) {
    const Canvas canvas = drawn(R"(text 1 1 "┌─┐     ┌─┐\n│a├─┬┬─►│b│\n└─┘ ││  └─┘\n    ││  ┌─┐\n)"
                                R"(    │└─►│c│\n    ▼   └─┘\n   ┌─┐\n   │d│\n   └─┘")",
                                Canvas({11, 9}));
    const Graph wanted{.nodes = {{"a"}, {"b"}, {"c"}, {"d"}}, .edges = {{0, 1}, {0, 2}, {0, 3}}};
    BOOST_TEST(difference_of(wanted, graph_in(canvas)) == "");
}

BOOST_AUTO_TEST_CASE(the_solver_finds_the_least_cost) {
    struct Wish {
        int before, after, gap, weight;
    };
    constexpr int highest = 6;
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int round = 0; round < 200; ++round) {
        Solver solver;
        for (int count = 0; count < 3; ++count) {
            const int variable = solver.add_variable();
            solver.require(Solver::origin, variable, 0);
            solver.require(variable, Solver::origin, -highest);
        }
        std::vector<Wish> wishes(8);
        for (Wish& wish : wishes) {
            wish = {below(4), below(4), below(9) - 3, 1 + below(5)};
            solver.prefer(wish.before, wish.after, wish.gap, wish.weight);
        }
        const auto cost_of = [&](const std::vector<int>& values) {
            int cost = 0;
            for (const Wish& wish : wishes)
                cost +=
                    wish.weight * std::max(0, wish.gap - values[wish.after] + values[wish.before]);
            return cost;
        };
        int least = cost_of({0, 0, 0, 0});
        for (int all = 0, base = highest + 1; all < base * base * base; ++all)
            least = std::min(least, cost_of({0, all % base, all / base % base, all / base / base}));
        BOOST_TEST(cost_of(solver.lowest()) == least);
        BOOST_TEST(cost_of(solver.balanced()) == least);
    }
}

BOOST_AUTO_TEST_CASE(a_box_grows_so_that_its_lines_are_straight) {
    BOOST_TEST(picture_of("flowchart\nA{ready?} -->|yes| B(go)\nA -->|no| C[wait] --> A") == R"(
    ◇───────────◇
    │  ready?   │
    ◇─┬───┬─────◇
      │   │   ▲
      │   │   │
     yes  no  │
      │   │   │
  ┌───┘   │   │
  ▼       ▼   │
╭────╮  ┌─────┴─┐
│ go │  │ wait  │
╰────╯  └───────┘
)");
}

BOOST_AUTO_TEST_CASE(a_narrow_width_wraps_then_turns_then_adds_ranks) {
    const auto drawn_in = [](int width, std::string_view edges) {
        return must(notation::draw(notation::Language::mermaid, fmt::format("graph LR\n{}", edges),
                                   {width}));
    };
    constexpr std::string_view chain = "a[first of the steps] --> b[second of the steps]";
    BOOST_TEST(drawn_in(100, chain).canvas.size() == (Size{49, 3}));
    BOOST_TEST(drawn_in(40, chain).canvas.size() == (Size{30, 4}));
    BOOST_TEST(drawn_in(40, chain).remarks.empty());
    BOOST_TEST(drawn_in(25, chain).canvas.size() == (Size{23, 8}));
    BOOST_TEST(contains(drawn_in(25, chain).remarks.at(0), "turned"));
    BOOST_TEST(contains(drawn_in(5, chain).remarks.back(), "cannot be made to fit 5"));
    const Drawing fan =
        drawn_in(30, "parliament --> legislation & examination & confirmation & investigation");
    BOOST_TEST(fan.canvas.size().width <= 30);
}

BOOST_AUTO_TEST_SUITE_END()
