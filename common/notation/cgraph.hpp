#pragma once

#include <functional>
#include <string_view>

#include <graphviz/cgraph.h>

#include "common/base/result.hpp"

namespace hanji::notation {

/// Has Graphviz's library read DOT, within the limits of a graph, and calls `use` for each graph of
/// the text. The library keeps global state, so calls take turns.
Result<> read_with_cgraph(std::string_view text, const std::function<Result<>(Agraph_t*)>& use);

}  // namespace hanji::notation
