#pragma once

#include <string>

#include "common/canvas/cell.hpp"

namespace hanji {

/// The escape sequence that sets `style` on today's terminals, whatever was set before.
std::string sgr_sequence(const Style& style);

}  // namespace hanji
