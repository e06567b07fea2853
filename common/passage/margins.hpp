#pragma once

#include <span>
#include <string>
#include <string_view>

// What the lines of a passage have before their rows.
namespace hanji {

/// The marker of a line comment or a quote that the line starts with, after its indentation.
std::string_view marker_of(std::string_view line);

/// As much of `lead` as all the lines start with. A line may end before that.
std::string margin_within(std::string_view lead, std::span<const std::string> lines);
/// The same, and if that is all of `lead`, also the blanks that follow it in all the lines.
std::string margin_after(std::string_view lead, std::span<const std::string> lines);

/// The indentation that the lines have in common, and their marker if all have the same.
std::string common_margin(std::span<const std::string> lines);

}  // namespace hanji
