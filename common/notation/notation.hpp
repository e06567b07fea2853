#pragma once

#include <variant>

#include "common/graph/sequence.hpp"

// Mermaid and DOT: the languages in which graphs are written down.
namespace hanji::notation {

enum class Language : std::uint8_t { mermaid, dot };

inline constexpr std::size_t max_source_bytes = std::size_t{1} << 20;

struct Parsed {
    std::variant<graph::Graph, graph::Sequence> diagram;
    /// What the source says and the diagram does not, apart from styling.
    std::vector<std::string> losses;
};

/// The language that a text is in, if it begins as no prose would. Markdown that is nothing but a
/// `mermaid` fence counts too.
std::optional<Language> language_of(std::string_view text);

/// The first line of each `mermaid` fence of a Markdown text.
std::vector<int> lines_of_mermaid(std::string_view markdown);

/// The text is UTF-8, with any line ends. An error names the line. Of Markdown, it reads the first
/// `mermaid` fence.
Result<Parsed> parse(Language language, std::string_view text);

/// Parses it, lays it out and paints it.
Result<graph::Drawing> draw(Language language, std::string_view text,
                            const graph::DrawSettings& settings);

/// Every node must have walls or words.
std::string to_mermaid(const graph::Graph& graph);
std::string to_dot(const graph::Graph& graph);

}  // namespace hanji::notation
