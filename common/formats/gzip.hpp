#pragma once

#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji {

inline constexpr std::size_t max_gunzipped_bytes = std::size_t{128} << 20;

inline bool is_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1F\x8B");
}

/// Bytes that are not gzip pass unchanged.
Result<std::string> gunzip(std::string_view bytes);
/// The first bytes that gunzip() would give, as far as they are sound.
std::string gunzip_start(std::string_view bytes);

std::string gzip(std::string_view bytes);

}  // namespace hanji
