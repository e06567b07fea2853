#pragma once

#include <string>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// The canvas's boxes in reading order, and its connectors, as one line of JSON.
Result<std::string> shapes_json(const Canvas& canvas);

}  // namespace hanji
