#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji {

/// The number that up to four bytes make, lowest first.
inline std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;)
        value = value << 8 | static_cast<std::uint8_t>(bytes[at]);
    return value;
}

inline void append_little_endian(std::string& bytes, std::int64_t value, int size) {
    for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
}

inline std::uint8_t byte_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::uint8_t>(bytes[at]);
}

/// Removes the first `count` bytes and returns them. `part` names them for the error.
inline Result<std::string_view> take_bytes(std::string_view& bytes, std::size_t count,
                                           std::string_view part) {
    if (bytes.size() < count)
        return fail("it is cut short: {} needs {} bytes, and has {}", part, count, bytes.size());
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

}  // namespace hanji
