#include "common/passage/alignment.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace hanji {
namespace {

/// Longer stretches are first cut at a line that each side has once.
constexpr std::int64_t max_table_cells = 4'000'000;
/// Bounds the time, however badly the cuts fall.
constexpr int max_cuts = 32;

/// The lines of each side that are still to be paired.
struct Stretch {
    int old_begin;
    int old_end;
    int new_begin;
    int new_end;

    int old_count() const { return old_end - old_begin; }
    int new_count() const { return new_end - new_begin; }
};

class Aligner {
public:
    Aligner(std::span<const std::string> before, std::span<const std::string> after)
        : before_(before), after_(after), pairs_(after.size()) {}

    std::vector<std::optional<int>> run() && {
        pair({0, static_cast<int>(before_.size()), 0, static_cast<int>(after_.size())}, max_cuts);
        return std::move(pairs_);
    }

private:
    void pair(Stretch stretch, int cuts) {
        const auto has_both = [&] { return stretch.old_count() > 0 && stretch.new_count() > 0; };
        while (has_both() && before_[stretch.old_begin] == after_[stretch.new_begin])
            pairs_[stretch.new_begin++] = stretch.old_begin++;
        while (has_both() && before_[stretch.old_end - 1] == after_[stretch.new_end - 1])
            pairs_[--stretch.new_end] = --stretch.old_end;
        if (std::int64_t{stretch.old_count()} * stretch.new_count() <= max_table_cells)
            return pair_by_table(stretch);
        if (const auto cut = cuts > 0 ? unique_pair(stretch) : std::nullopt) {
            pair({stretch.old_begin, cut->first, stretch.new_begin, cut->second}, cuts - 1);
            return pair({cut->first, stretch.old_end, cut->second, stretch.new_end}, cuts - 1);
        }
        while (has_both()) pairs_[stretch.new_begin++] = stretch.old_begin++;
    }

    /// Of the lines that each side has once, the middle one.
    std::optional<std::pair<int, int>> unique_pair(Stretch stretch) const {
        struct Seen {
            int old_count = 0;
            int new_count = 0;
            int old_index = 0;
        };
        std::unordered_map<std::string_view, Seen> seen;
        for (int index = stretch.old_begin; index < stretch.old_end; ++index) {
            Seen& line = seen[before_[index]];
            line = {line.old_count + 1, 0, index};
        }
        for (int index = stretch.new_begin; index < stretch.new_end; ++index)
            ++seen[after_[index]].new_count;
        std::vector<std::pair<int, int>> unique;
        for (int index = stretch.new_begin; index < stretch.new_end; ++index) {
            const Seen& line = seen[after_[index]];
            if (line.old_count == 1 && line.new_count == 1)
                unique.emplace_back(line.old_index, index);
        }
        if (unique.empty()) return std::nullopt;
        return unique[unique.size() / 2];
    }

    /// The longest common subsequence. Of several, the one that leaves the fewest lines unpaired.
    void pair_by_table(Stretch stretch) {
        const int rows = stretch.old_count();
        const int columns = stretch.new_count();
        const int for_equals = std::min(rows, columns) + 1;
        std::vector<int> table(std::size_t{1} * (rows + 1) * (columns + 1));
        const auto best = [&](int y, int x) -> int& { return table[y * (columns + 1) + x]; };
        const auto if_paired = [&](int y, int x) {
            const bool are_equal = before_[stretch.old_begin + y] == after_[stretch.new_begin + x];
            return best(y + 1, x + 1) + (are_equal ? for_equals : 1);
        };
        for (int y = rows - 1; y >= 0; --y) {
            for (int x = columns - 1; x >= 0; --x)
                best(y, x) = std::max({if_paired(y, x), best(y + 1, x), best(y, x + 1)});
        }
        for (int y = 0, x = 0; y < rows && x < columns;) {
            if (best(y, x) == if_paired(y, x)) {
                pairs_[stretch.new_begin + x++] = stretch.old_begin + y++;
            } else {
                ++(best(y, x) == best(y + 1, x) ? y : x);
            }
        }
    }

    std::span<const std::string> before_;
    std::span<const std::string> after_;
    std::vector<std::optional<int>> pairs_;
};

}  // namespace

std::vector<std::optional<int>> align(std::span<const std::string> before,
                                      std::span<const std::string> after) {
    return Aligner(before, after).run();
}

}  // namespace hanji
