#pragma once

#include <algorithm>
#include <vector>

#include <fmt/ranges.h>

#include "common/base/result.hpp"
#include "common/text/unicode.hpp"

// Parsers for the values of options.
namespace hanji {

/// Takes one of `words`, in any letter case, and gives its index as a `Choice`, or the word.
template <class Choice>
struct OneOf {
    std::vector<std::string_view> words;

    Result<Choice> operator()(std::string_view text) const {
        const auto found = std::ranges::find(words, ascii_lower(text));
        if (found == words.end())
            return fail("expected one of {}, not {}", fmt::join(words, ", "), quoted_excerpt(text));
        if constexpr (std::is_same_v<Choice, std::string>) {
            return std::string(*found);
        } else {
            return static_cast<Choice>(found - words.begin());
        }
    }
};

/// Takes a whole number in a range.
template <class Number = int>
struct Between {
    std::int64_t least = 0;
    std::int64_t most = 0;

    Result<Number> operator()(std::string_view text) const {
        const auto number = to_number<std::int64_t>(text);
        if (!number || *number < least || *number > most)
            return fail("expected {} to {}, not {}", least, most, quoted_excerpt(text));
        return Number(*number);
    }
};

/// A number such as 2 or 0.5.
Result<double> parse_decimal(const std::string& text);

/// A number of bytes, such as 4096, 64K or 2GiB. Each unit is 1,024 of the one before.
Result<std::size_t> parse_bytes(const std::string& text);

}  // namespace hanji
