#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/copy_on_write.hpp"
#include "common/base/result.hpp"

namespace hanji {

/// One visible grapheme, one or two columns wide. It never holds a control character.
class Glyph {
public:
    static constexpr std::size_t max_bytes = 128;

    /// A space.
    Glyph() = default;
    /// For code points that the program knows to be printable and one column wide.
    explicit Glyph(char32_t narrow) : first_(narrow) {}

    /// Succeeds if all of `text` is one glyph.
    static Result<Glyph> parse(std::string_view text);
    /// Nothing unless parse() takes the code point for a glyph of one column.
    static std::optional<Glyph> narrow(char32_t code_point) {
        return code_point >= ' ' && code_point <= '~' ? Glyph(code_point)
                                                      : parse_narrow(code_point);
    }
    /// Takes the caller's word for the width and for `text` being one grapheme, so that a stored
    /// room does not change with the Unicode tables.
    static Result<Glyph> from_stored(std::string_view text, bool wide);

    bool is_wide() const { return wide_; }
    int width() const { return wide_ ? 2 : 1; }
    char32_t first() const { return first_; }
    bool is_one_code_point() const { return !rest_; }
    bool is(char32_t code_point) const { return first_ == code_point && !rest_; }

    /// The same glyph on another base of the same width, keeping any combining marks.
    Glyph with_first(char32_t code_point) const;

    void append_to(std::string& text) const;
    std::string text() const;

    friend bool operator==(const Glyph& a, const Glyph& b) {
        return a.first_ == b.first_ && a.wide_ == b.wide_ &&
               (a.rest_.shares_with(b.rest_) || (a.rest_ && b.rest_ && *a.rest_ == *b.rest_));
    }

private:
    static std::optional<Glyph> parse_narrow(char32_t code_point);

    CopyOnWrite<std::string> rest_;
    char32_t first_ = ' ';
    bool wide_ = false;
};

}  // namespace hanji
