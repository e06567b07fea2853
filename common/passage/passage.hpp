#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// The lines of a text in UTF-8, without their ends.
using Lines = std::vector<std::string>;

/// Lines by their indices, from 0. It does not include `end`.
struct LineRange {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
    bool contains(LineRange other) const { return begin <= other.begin && other.end <= end; }
    std::span<const std::string> of(const Lines& lines) const {
        return std::span(lines).subspan(begin, size());
    }
    /// As people count them: "3-7".
    std::string text() const;

    friend bool operator==(LineRange, LineRange) = default;
};

/// Some lines of a text, which are edited as the rows of a canvas.
struct Passage {
    enum class Kind : std::uint8_t { paragraph, comment, quote, block };

    Kind kind = Kind::paragraph;
    LineRange lines;
    /// With the lines that only open and close it.
    LineRange outer = lines;
    /// What stands before each row, and is hidden: indentation, and a comment's marker.
    std::string margin;
    /// Stands in place of the margin before the first row, if the comment opens on that line.
    std::string opening;
    /// Follows the last row, if the comment closes on that line.
    std::string closing;

    /// What no row may have, since it would end the comment or open another.
    std::vector<std::string> forbidden;
    /// The marks of the fence around it, which no row may repeat.
    std::string fence;
    /// A backslash at the end of its last row would make the next line a comment too.
    bool continues_at_backslash = false;
};

/// The passage's lines, with the margin in place of its opening, and without its closing.
Lines body_of(const Lines& text, const Passage& passage);
/// What each row shows, without trailing blanks.
Lines rows_of(const Lines& text, const Passage& passage);
/// The rows on a canvas of just their size. Fails if none can be so large.
Result<Canvas> canvas_of(const Lines& text, const Passage& passage);

}  // namespace hanji
