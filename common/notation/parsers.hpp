#pragma once

#include "common/notation/cursor.hpp"
#include "common/notation/notation.hpp"

// Each parser's text has LF for its line ends.
namespace hanji::notation {

bool is_mermaid(std::string_view text);
/// Its first line has that number in the file.
Result<Parsed> parse_mermaid(std::string_view text, int first_line);

// These start behind the word that names the kind. On failure, the cursor is on the line at fault.
Result<graph::Graph> parse_flowchart(Cursor& cursor);
Result<graph::Graph> parse_states(Cursor& cursor);
Result<graph::Sequence> parse_sequence(Cursor& cursor);

/// TB, LR and so on, which both languages have.
std::optional<graph::Way> direction_named(std::string_view name);
/// Passes over a statement about styling, links or accessibility, if one is next.
bool skip_decoration(Cursor& cursor);

bool is_dot(std::string_view text);
Result<Parsed> parse_dot(std::string_view text);

}  // namespace hanji::notation
