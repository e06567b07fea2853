#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hanji {

/// For each line of `after`, the index of the line of `before` that it is or that it replaces, or
/// nothing if it is new. The indices rise, and as many lines as possible are paired with an equal.
std::vector<std::optional<int>> align(std::span<const std::string> before,
                                      std::span<const std::string> after);

}  // namespace hanji
