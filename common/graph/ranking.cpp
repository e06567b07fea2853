#include "common/graph/ranking.hpp"

#include <algorithm>
#include <map>

#include "common/graph/indices.hpp"
#include "common/graph/solver.hpp"

namespace hanji::graph {
namespace {

/// Finds the lines that lead back to where a walk along the lines has come from.
class BackLines {
public:
    explicit BackLines(const Outline& outline)
        : outline_(outline),
          leaving_(outline.boxes.size()),
          states_(outline.boxes.size()),
          is_back_(outline.lines.size()) {}

    std::vector<bool> find() && {
        std::vector<bool> is_target(outline_.boxes.size());
        for (const int index : indices_of(outline_.lines)) {
            const Outline::Line& line = outline_.lines[index];
            if (line.is_aside || line.from == line.to) continue;
            leaving_[line.from].push_back(index);
            is_target[line.to] = true;
        }
        for (const bool targets : {false, true}) {
            for (const int box : indices_of(outline_.boxes)) {
                if (is_target[box] == targets) visit(box);
            }
        }
        return std::move(is_back_);
    }

private:
    enum class State : std::uint8_t { unseen, open, done };

    void visit(int box) {
        if (states_[box] != State::unseen) return;
        states_[box] = State::open;
        for (const int index : leaving_[box]) {
            is_back_[index] = states_[outline_.lines[index].to] == State::open;
            visit(outline_.lines[index].to);
        }
        states_[box] = State::done;
    }

    const Outline& outline_;
    std::vector<std::vector<int>> leaving_;
    std::vector<State> states_;
    std::vector<bool> is_back_;
};

class Ranker {
public:
    explicit Ranker(const Outline& outline) : outline_(outline) {
        add_boxes();
        if (outline.broadest_rank > 0) stack_frames();
        add_lines();
    }

    Ranking run() && {
        // Each round solves the whole again.
        constexpr int most_rounds = 100;
        solve();
        for (int round = 0; outline_.broadest_rank > 0 && round < most_rounds; ++round) {
            if (thin_out(none, outline_.broadest_rank)) break;
            solve();
        }
        return std::move(ranking_);
    }

private:
    /// The variables for the first and the last rank of a box, which differ for a frame.
    struct Span {
        int first = 0;
        int last = 0;
    };

    int add_variable() {
        const int variable = solver_.add_variable();
        solver_.require(Solver::origin, variable, 0);
        later_.resize(variable + 1);
        return variable;
    }

    void put_after(int before, int after, int gap) {
        solver_.require(before, after, gap);
        later_[before].push_back(after);
    }

    void add_boxes() {
        std::vector<bool> is_apart(outline_.boxes.size());
        for (const Outline::Line& line : outline_.lines) {
            // No line runs within a rank.
            if (outline_.boxes[line.from].peers == outline_.boxes[line.to].peers)
                is_apart[line.to] = true;
        }
        std::map<std::pair<int, int>, int> of_peers;
        for (const int index : indices_of(outline_.boxes)) {
            const Outline::Box& box = outline_.boxes[index];
            int first = add_variable();
            if (box.peers != none && !is_apart[index] && !box.is_frame)
                first = of_peers.try_emplace({box.peers, box.frame}, first).first->second;
            spans_.push_back({first, box.is_frame ? add_variable() : first});
            solver_.prefer(spans_.back().last, first, 0, 2);
        }
        for (const int index : indices_of(outline_.boxes)) {
            const int frame = outline_.boxes[index].frame;
            if (frame == none) continue;
            put_after(spans_[frame].first, spans_[index].first, 0);
            put_after(spans_[index].last, spans_[frame].last, 0);
        }
    }

    bool leads_to(int start, int goal) const {
        std::vector<bool> is_seen(later_.size());
        for (std::vector<int> todo = {start}; !todo.empty();) {
            const int variable = todo.back();
            todo.pop_back();
            if (variable == goal) return true;
            for (const int next : later_[variable]) {
                if (!is_seen[next]) todo.push_back(next);
                is_seen[next] = true;
            }
        }
        return false;
    }

    /// Unless that would close a cycle.
    bool try_to_order(int upper, int lower) {
        if (leads_to(spans_[lower].first, spans_[upper].last)) return false;
        put_after(spans_[upper].last, spans_[lower].first, 1);
        solver_.prefer(spans_[lower].first, spans_[upper].last, 0, 1);
        return true;
    }

    Course course_of(const Outline::Line& line, bool is_back) {
        if (line.from == line.to)
            return outline_.boxes[line.from].is_frame ? Course::impossible : Course::loop;
        if (is_back && try_to_order(line.to, line.from)) return Course::backward;
        if (try_to_order(line.from, line.to)) return Course::onward;
        return try_to_order(line.to, line.from) ? Course::backward : Course::impossible;
    }

    void add_lines() {
        const std::vector<bool> is_back = BackLines(outline_).find();
        // A line between two boxes always fits one way or the other, so those of frames go first.
        const auto sort_key = [&](int index) {
            const Outline::Line& line = outline_.lines[index];
            const bool has_frame =
                outline_.boxes[line.from].is_frame || outline_.boxes[line.to].is_frame;
            return std::pair(!has_frame, is_back[index] || line.is_aside);
        };
        const auto all = indices_of(outline_.lines);
        std::vector<int> order(all.begin(), all.end());
        std::ranges::stable_sort(order, {}, sort_key);
        ranking_.courses.resize(order.size());
        for (const int index : order)
            ranking_.courses[index] = course_of(outline_.lines[index], is_back[index]);
    }

    /// Puts each frame wholly before or after what it is joined to, as most of its lines ask.
    void stack_frames() {
        std::map<std::pair<int, int>, int> votes;
        for (const Outline::Line& line : outline_.lines) {
            for (int from = line.from; from != none; from = outline_.boxes[from].frame) {
                for (int to = line.to; to != none; to = outline_.boxes[to].frame) {
                    const Outline::Box& one = outline_.boxes[from];
                    const Outline::Box& other = outline_.boxes[to];
                    if (from != to && one.frame == other.frame && (one.is_frame || other.is_frame))
                        ++votes[{from, to}];
                }
            }
        }
        std::vector<std::pair<std::pair<int, int>, int>> ranked(votes.begin(), votes.end());
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& it) { return it.second; });
        for (const auto& [pair, count] : ranked) try_to_order(pair.first, pair.second);
    }

    void solve() {
        values_ = solver_.lowest();
        ranking_.ranks.clear();
        for (const Span span : spans_) ranking_.ranks.push_back(values_[span.first]);
    }

    int lines_passing(int rank, int frame) const {
        return static_cast<int>(
            std::ranges::count_if(outline_.lines, [&](const Outline::Line& line) {
                const auto [low, high] =
                    std::minmax(ranking_.ranks[line.from], ranking_.ranks[line.to]);
                return low < rank && rank < high && outline_.boxes[line.from].frame == frame;
            }));
    }

    /// About how broad the frame's content is. Nothing if it was too broad, and has been changed.
    std::optional<int> thin_out(int frame, int limit) {
        constexpr int gap = 2;
        std::map<int, std::vector<int>> abreast;
        std::map<int, int> breadths;
        for (const int index : indices_of(outline_.boxes)) {
            const Outline::Box& box = outline_.boxes[index];
            if (box.frame != frame) continue;
            const std::optional inside = box.is_frame ? thin_out(index, limit - 2 * gap) : 0;
            if (!inside) return std::nullopt;
            for (int rank = values_[spans_[index].first]; rank <= values_[spans_[index].last];
                 ++rank) {
                abreast[rank].push_back(index);
                breadths[rank] += std::max(box.size.width, *inside + 2 * gap) + gap;
            }
        }
        int broadest = 0;
        for (auto& [rank, boxes] : abreast) {
            const int breadth = breadths[rank] + gap * (lines_passing(rank, frame) - 1);
            broadest = std::max(broadest, breadth);
            if (breadth <= limit) continue;
            // The box that the fewest others must follow moves to a later rank.
            std::ranges::stable_sort(boxes, std::greater(),
                                     [&](int box) { return later_[spans_[box].last].size(); });
            if (try_to_order(boxes.front(), boxes.back()) ||
                try_to_order(boxes.back(), boxes.front()))
                return std::nullopt;
        }
        return broadest;
    }

    const Outline& outline_;
    Solver solver_;
    std::vector<Span> spans_;
    /// For each variable, those that may not be less.
    std::vector<std::vector<int>> later_;
    std::vector<int> values_;
    Ranking ranking_;
};

}  // namespace

Ranking rank(const Outline& outline) {
    return Ranker(outline).run();
}

}  // namespace hanji::graph
