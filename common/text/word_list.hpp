#pragma once

#include <string>
#include <string_view>

namespace hanji {

/// `words` has a blank before and after each, as " one two ".
inline bool is_among(std::string_view word, std::string_view words) {
    return words.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace hanji
