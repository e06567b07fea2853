#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji {

/// Takes the arguments of one script line, from left to right. `name` is what the manual calls the
/// argument, for use in errors.
class Scanner {
public:
    explicit Scanner(std::string_view line);

    bool at_end() const { return rest_.empty(); }

    /// The next word, which stays there.
    std::string_view peek() const { return Scanner(*this).word(); }
    /// Up to the next space or tab. Empty at the end of the line.
    std::string_view word();
    /// A whole number. One beyond the coordinates' range becomes the nearest within it.
    Result<int> number(std::string_view name);
    /// A number that is written counting from 1. The result counts from 0.
    Result<int> coordinate(std::string_view name) {
        return number(name).map([](int written) { return written - 1; });
    }
    /// Two coordinates.
    Result<Point> point(std::string_view x_name = "X", std::string_view y_name = "Y");
    /// The index of the next word in `choices`, whatever its letter case. The first choice may be
    /// empty, and is then left out of the error.
    Result<int> choice(std::string_view name, std::span<const std::string_view> choices);
    /// One character, bare or in quotes.
    Result<std::string> glyph(std::string_view name);
    /// One word, or any text in quotes.
    Result<std::string> phrase(std::string_view name);
    /// As phrase(), but an escaped quote never ends it.
    Result<std::string> label(std::string_view name);
    /// The rest of the line, or the text in quotes that fills it.
    Result<std::string> words(std::string_view name);

private:
    std::string_view take(std::size_t length);
    std::size_t quoted_length() const;
    std::string take_phrase();

    std::string_view rest_;
};

/// `text` in quotes, as Scanner reads it back.
std::string in_quotes(std::string_view text);

}  // namespace hanji
