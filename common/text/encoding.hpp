#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hanji {

/// Turns the bytes of a text file into UTF-8 without a byte order mark, as they arrive. It reads
/// UTF-16 of either order, with or without a mark. Other bytes pass unchanged, valid or not.
class TextDecoder {
public:
    std::string decode(std::string_view bytes);
    /// What was held back, when there are no more bytes.
    std::string finish();

private:
    enum class Encoding : std::uint8_t { unknown, bytes, utf16_little, utf16_big };

    bool detect();
    std::string take_utf16();

    Encoding encoding_ = Encoding::unknown;
    std::string held_;
};

}  // namespace hanji
