#pragma once

#include "common/base/result.hpp"
#include "common/canvas/geometry.hpp"

// Parsers for the values of options that name people and cells.
namespace hanji {

Result<std::string> parse_name(std::string_view text);
/// WxH.
Result<Size> parse_size(std::string_view text);
/// X,Y.
Result<Point> parse_point(std::string_view text);
/// X1,Y1,X2,Y2.
Result<Rect> parse_region(std::string_view text);

}  // namespace hanji
