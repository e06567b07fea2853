#include "common/passage/rewriting.hpp"

#include <algorithm>
#include <map>

#include "common/passage/alignment.hpp"
#include "common/passage/columns.hpp"

namespace hanji {
namespace {

int count_of_trailing_blanks(const Lines& rows) {
    return static_cast<int>(std::find_if_not(rows.rbegin(), rows.rend(), is_blank) - rows.rbegin());
}

/// Makes the lines of a passage's body.
class BodyWriter {
public:
    BodyWriter(const Lines& text, const Passage& passage)
        : passage_(passage), body_(body_of(text, passage)), old_rows_(rows_of(text, passage)) {
        for (int index = 0; index < std::ssize(body_); ++index) {
            if (old_rows_[index].empty()) continue;
            const int depth = depth_of(old_rows_[index]);
            indentations_.emplace(depth,
                                  first_columns(body_[index], columns_of(passage.margin) + depth));
        }
    }

    std::vector<NewLine> lines_for(Lines rows) const {
        rows.resize(rows.size() - count_of_trailing_blanks(rows));
        const int old_count = static_cast<int>(old_rows_.size());
        const int first_blank = old_count - count_of_trailing_blanks(old_rows_);
        auto sources = align(old_rows_, rows);
        // The blank rows that the passage ended with stay, unless they have been drawn on.
        const int last = sources.empty() ? -1 : std::ranges::max(sources).value_or(-1);
        for (int index = std::max(first_blank, last + 1); index < old_count; ++index) {
            rows.emplace_back();
            sources.emplace_back(index);
        }
        find_moved(rows, sources);

        std::vector<NewLine> lines;
        for (std::size_t y = 0; y < rows.size(); ++y) {
            lines.push_back({line_for(rows[y], sources[y])});
            if (sources[y]) lines.back().source = passage_.lines.begin + *sources[y];
        }
        return lines;
    }

private:
    static int depth_of(std::string_view row) {
        return static_cast<int>(indentation_of(row).size());
    }

    /// Pairs the rows that have only changed their order.
    void find_moved(const Lines& rows, std::vector<std::optional<int>>& sources) const {
        const auto is_kept = [&](std::size_t y) {
            return sources[y] && old_rows_[*sources[y]] == rows[y];
        };
        std::vector<bool> is_taken(old_rows_.size());
        for (std::size_t y = 0; y < rows.size(); ++y) {
            if (is_kept(y)) is_taken[*sources[y]] = true;
        }
        std::multimap<std::string_view, int> unpaired;
        for (int index = 0; index < std::ssize(old_rows_); ++index) {
            if (!is_taken[index] && !old_rows_[index].empty())
                unpaired.emplace(old_rows_[index], index);
        }
        for (std::size_t y = 0; y < rows.size(); ++y) {
            const auto same = unpaired.lower_bound(rows[y]);
            if (is_kept(y) || same == unpaired.end() || same->first != rows[y]) continue;
            sources[y] = same->second;
            unpaired.erase(same);
        }
    }

    std::string line_for(const std::string& row, std::optional<int> source) const {
        if (source && old_rows_[*source] == row) return body_[*source];
        if (row.empty()) return std::string(without_trailing_blanks(passage_.margin));
        const std::string wanted = passage_.margin + row;
        std::string line = source ? spelled_like(wanted, body_[*source]) : wanted;
        // In a Makefile, it matters that a row is indented in the same way as the others.
        const int depth = depth_of(row);
        if (source && !old_rows_[*source].empty() && depth_of(old_rows_[*source]) == depth)
            return line;
        const std::string_view start = usual_start(depth);
        return line.replace(0, first_columns(line, columns_of(start)).size(), start);
    }

    /// How the old rows of that depth begin. If there are none, the tabs of the next shallower
    /// ones: gofmt wants a tab before every row of a diagram in a comment.
    std::string_view usual_start(int depth) const {
        const auto deeper = indentations_.upper_bound(depth);
        if (deeper == indentations_.begin()) return {};
        const auto& [found_depth, start] = *std::prev(deeper);
        return std::string_view(start).substr(
            0, found_depth == depth ? start.size() : start.rfind('\t') + 1);
    }

    const Passage& passage_;
    Lines body_;
    Lines old_rows_;
    /// How the first row that is indented by so many columns begins.
    std::map<int, std::string> indentations_;
};

bool closes_fence(std::string_view row, std::string_view fence) {
    constexpr std::size_t most_indentation = 3;
    const std::size_t start = indentation_of(row).size();
    return !fence.empty() && start <= most_indentation && row.substr(start).starts_with(fence) &&
           row.find_first_not_of(fence.front(), start) == std::string_view::npos;
}

/// `old` is the line that it replaces, if there is one.
Result<> check_line(const Passage& passage, std::string_view line, std::string_view old,
                    bool is_last) {
    const std::string whole = fmt::format("{}{}", line, is_last ? passage.closing : "");
    for (const std::string& mark : passage.forbidden) {
        if (whole.find(mark) < line.size() && old.find(mark) == std::string_view::npos)
            return fail("has {}, which would break the comment", mark);
    }
    if (line != old && closes_fence(look_of(line, columns_of(passage.margin)), passage.fence))
        return fail("would close the fenced block; indent it by 4");
    if (is_last && passage.continues_at_backslash && line.ends_with('\\'))
        return fail("ends in \\, which would make the next line a comment; add a row below it");
    return {};
}

}  // namespace

Result<std::vector<NewLine>> rewrite(const Lines& text, const Passage& passage, Lines rows) {
    std::vector<NewLine> lines = BodyWriter(text, passage).lines_for(std::move(rows));
    if (lines.empty() && !(passage.opening + passage.closing).empty())
        lines.push_back({std::string(without_trailing_blanks(passage.margin))});

    const Lines body = body_of(text, passage);
    for (std::size_t y = 0; y < lines.size(); ++y) {
        const NewLine& line = lines[y];
        const std::string_view old =
            line.source ? body[*line.source - passage.lines.begin] : std::string_view();
        const bool is_last = y + 1 == lines.size();
        if (line.text == old && is_last == (line.source == passage.lines.end - 1)) continue;
        if (const auto checked = check_line(passage, line.text, old, is_last); !checked)
            return fail("row {} {}", y + 1, checked.error().message);
    }

    if (!passage.opening.empty()) {
        std::string& first = lines.front().text;
        first.erase(0, first_columns(first, columns_of(passage.margin)).size());
        first.insert(0, first.empty() ? without_trailing_blanks(passage.opening) : passage.opening);
    }
    if (!passage.closing.empty()) lines.back().text += passage.closing;
    return lines;
}

std::optional<LineRange> relocate(const Lines& before, LineRange lines, const Lines& after) {
    const auto places = align(after, before);
    const auto place_of = [&](int line) -> std::optional<int> {
        if (line < 0) return -1;
        if (line == std::ssize(before)) return static_cast<int>(after.size());
        return places[line] && after[*places[line]] == before[line] ? places[line] : std::nullopt;
    };
    const auto above = place_of(lines.begin - 1);
    const auto below = place_of(lines.end);
    if (const auto first = lines.size() > 0 ? place_of(lines.begin) : std::nullopt) {
        const LineRange place{*first, *first + lines.size()};
        if (place.end <= std::ssize(after) && std::ranges::equal(lines.of(before), place.of(after)))
            return place;
    }
    if (!above || !below) return std::nullopt;
    return LineRange{*above + 1, *below};
}

}  // namespace hanji
