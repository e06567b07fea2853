#pragma once

#include <cstdint>
#include <vector>

namespace hanji::graph {

/// Finds whole numbers that keep given distances from one another, at the least cost. Ranks,
/// columns and the places of ports are all found this way.
class Solver {
public:
    /// A variable that is there from the start, and is 0.
    static constexpr int origin = 0;

    int add_variable() { return variables_++; }

    /// `after` is at least `gap` more than `before`. The requirements must not contradict.
    void require(int before, int after, int gap) { prefer(before, after, gap, unlimited); }
    /// The same, but each unit that is missing only costs `weight`.
    void prefer(int before, int after, int gap, std::int64_t weight);
    /// Each unit by which `after - before` differs from `gap` costs `weight`.
    void attract(int before, int after, int gap, std::int64_t weight) {
        prefer(before, after, gap, weight);
        prefer(after, before, -gap, weight);
    }

    /// Of the cheapest solutions, the one in which every variable is lowest. Each variable must be
    /// held above the origin.
    std::vector<int> lowest();
    /// Of the cheapest solutions, the one halfway between the lowest and the highest, which centres
    /// whatever is free to move. Each variable must also be held back by some cost.
    std::vector<int> balanced();

private:
    class Simplex;

    /// The problem is the dual of a circulation of least cost. Arcs come in pairs: `index ^ 1` is
    /// the way back.
    struct Arc {
        int to = 0;
        int cost = 0;
        std::int64_t room = 0;
    };
    static constexpr std::int64_t unlimited = std::int64_t{1} << 40;

    /// How far each variable can go down or up from `values` at no cost.
    std::vector<int> slacks(const std::vector<int>& values, bool upwards) const;

    int variables_ = 1;
    std::vector<Arc> arcs_;
};

}  // namespace hanji::graph
