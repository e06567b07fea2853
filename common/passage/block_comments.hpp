#pragma once

#include <set>

#include "common/passage/passage.hpp"

namespace hanji {

/// What a file's name says of its language.
struct Syntax {
    bool is_markdown = false;
    /// Three quotes begin a string. Elsewhere they are common in pictures.
    bool has_docstrings = false;
    /// A backslash continues a line comment, as in C.
    bool continues_comments = false;

    /// With its dot, or empty.
    static Syntax of_extension(std::string_view extension);
};

/// Finds the comments that have a mark at each end: those of C and HTML, and docstrings.
class BlockComments {
public:
    BlockComments(const Lines& text, Syntax syntax) : text_(text), syntax_(syntax) {}

    /// The one that opens on this line, which must be outside any other. Ask in rising order.
    std::optional<Passage> opening_at(int line);

private:
    const Lines& text_;
    Syntax syntax_;
    /// The closing marks that the rest of the text does not have.
    std::set<std::string_view> missing_;
};

}  // namespace hanji
