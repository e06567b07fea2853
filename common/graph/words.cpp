#include "common/graph/words.hpp"

#include <algorithm>
#include <limits>

#include "common/text/unicode.hpp"

namespace hanji::graph {
namespace {

struct Word {
    std::string_view text;
    int width = 0;
};

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

/// The index of the first word of each row.
std::vector<std::size_t> row_starts(const std::vector<Word>& words, int width) {
    std::vector<std::size_t> starts;
    int used = 0;
    for (std::size_t index = 0; index < words.size(); ++index) {
        used += 1 + words[index].width;
        if (index > 0 && used <= width) continue;
        starts.push_back(index);
        used = words[index].width;
    }
    return starts;
}

void add_rows(const std::vector<Word>& words, int width, Words& result) {
    std::vector<std::size_t> starts = row_starts(words, width);
    for (const std::size_t rows = starts.size(); rows > 1; --width) {
        std::vector<std::size_t> narrower = row_starts(words, width - 1);
        if (narrower.size() > rows || width == 1) break;
        starts = std::move(narrower);
    }
    if (words.empty()) result.rows.emplace_back();
    for (std::size_t index = 0; index < words.size(); ++index) {
        const bool starts_row = std::ranges::binary_search(starts, index);
        (starts_row ? result.rows.emplace_back() : result.rows.back() += ' ') += words[index].text;
    }
}

}  // namespace

Words wrapped(std::string_view label, int width) {
    std::vector<std::vector<Word>> lines;
    while (!label.empty()) {
        std::vector<Word>& words = lines.emplace_back();
        for (std::string_view line = take_until(label, '\n'); !line.empty();) {
            const std::string_view word = take_until(line, ' ');
            if (word.empty()) continue;
            words.push_back({word, text_width(word)});
            width = std::max(width, words.back().width);
        }
    }
    Words result;
    for (const std::vector<Word>& words : lines) add_rows(words, width, result);
    for (const std::string& row : result.rows) {
        result.widths.push_back(text_width(row));
        result.size = {std::max(result.size.width, result.widths.back()), result.size.height + 1};
    }
    return result;
}

Words wrapped_within(std::string_view label, int width, int most_rows) {
    Words words = wrapped(label, width);
    for (; words.size.height > most_rows || std::ranges::count(words.rows, "") > 0;
         width += 1 + width / 4)
        words = wrapped(in_one_row(label), width);
    return words;
}

std::string in_one_row(std::string_view label) {
    std::string row(label);
    std::ranges::replace(row, '\n', ' ');
    const Words words = wrapped(trimmed(row), std::numeric_limits<int>::max());
    return words.empty() ? "" : words.rows.front();
}

}  // namespace hanji::graph
