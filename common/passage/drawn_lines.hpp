#pragma once

#include <span>
#include <string>
#include <string_view>

// Tells drawings from prose and code, by a glance at their characters.
namespace hanji {

bool has_wall(std::string_view line);
/// Whether the line has a wall or an arrow, or ends in an upright line.
bool is_drawn(std::string_view line);
/// Whether its first visible character is a part of a drawn line.
bool starts_drawn(std::string_view line);
/// Upright lines alone make a table, and no diagram.
bool is_diagram(std::span<const std::string> rows);

/// A few words from the top of a diagram, to know it by.
std::string first_words(std::span<const std::string> rows);

}  // namespace hanji
