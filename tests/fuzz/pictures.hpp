#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hanji::fuzz {

/// Gives the bytes to the reader that detection picks, and to six that it would seldom pick.
void run_pictures(std::string_view bytes);
std::vector<std::string> picture_seeds();

}  // namespace hanji::fuzz
