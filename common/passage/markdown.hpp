#pragma once

#include <string>
#include <string_view>
#include <vector>

// Reads Markdown. Its code blocks are found wherever they stand: in lists and quotes too.
namespace hanji {

struct Fence {
    /// The lines of its content, from 1. If it has none, the last is before the first.
    int first_line = 0;
    int last_line = 0;
    /// The first word after the opening marks.
    std::string language;
    /// Without the indentation and the quote marks around it. Each line ends in LF.
    std::string text;
};

std::vector<Fence> fences_of(std::string_view markdown);

/// A fenced or an indented block.
struct CodeBlock {
    Fence content;
    /// What stands before it on its first line: indentation, and the marks of lists and quotes.
    std::string lead;
    /// The backticks or tildes that open it. An indented block has none.
    std::string marks;
    /// It ends at marks of its own, and not just with the text or the list item.
    bool is_closed = false;
};

std::vector<CodeBlock> code_blocks_of(std::string_view markdown);

/// The words of one line of Markdown.
std::string without_markdown(std::string_view line);

}  // namespace hanji
