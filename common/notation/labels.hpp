#pragma once

#include <string>
#include <string_view>

#include "common/base/result.hpp"

// Takes the markup out of labels. A result is printable but for line feeds. One that is too long is
// an error.
namespace hanji::notation {

/// It may stand in quotes, and have HTML, Markdown, entities and icons.
Result<std::string> mermaid_label(std::string_view source);

/// Graphviz's HTML-like labels. A table gives a line for each row.
Result<std::string> html_label(std::string_view source);

/// Only entities are markup.
Result<std::string> plain_label(std::string_view source);

}  // namespace hanji::notation
