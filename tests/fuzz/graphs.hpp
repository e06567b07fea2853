#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hanji::fuzz {

/// Mermaid and DOT, through to the cells.
void run_graphs(std::string_view bytes);
std::vector<std::string> graph_seeds();

}  // namespace hanji::fuzz
