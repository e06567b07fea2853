#include "common/text/encoding.hpp"

#include <utility>

#include "common/text/unicode.hpp"

namespace hanji {

std::string TextDecoder::decode(std::string_view bytes) {
    held_ += bytes;
    if (encoding_ == Encoding::unknown && !detect()) return {};
    return encoding_ == Encoding::bytes ? std::exchange(held_, {}) : take_utf16();
}

std::string TextDecoder::finish() {
    const bool cut_short = encoding_ > Encoding::bytes && !held_.empty();
    return cut_short ? to_utf8(replacement_character) : std::exchange(held_, {});
}

bool TextDecoder::detect() {
    constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
    if (held_.size() < 2 || held_ == utf8_mark.substr(0, 2)) return false;
    const bool marked_little = held_.starts_with("\xFF\xFE");
    const bool marked_big = held_.starts_with("\xFE\xFF");
    if (marked_little || (held_[0] != '\0' && held_[1] == '\0')) {
        encoding_ = Encoding::utf16_little;
    } else if (marked_big || (held_[0] == '\0' && held_[1] != '\0')) {
        encoding_ = Encoding::utf16_big;
    } else {
        encoding_ = Encoding::bytes;
    }
    if (marked_little || marked_big) held_.erase(0, 2);
    if (encoding_ == Encoding::bytes && held_.starts_with(utf8_mark)) held_.erase(0, 3);
    return true;
}

std::string TextDecoder::take_utf16() {
    const std::size_t high_byte = encoding_ == Encoding::utf16_little ? 1 : 0;
    const auto unit_at = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(held_[at + high_byte]) << 8 |
               static_cast<unsigned char>(held_[at + 1 - high_byte]);
    };
    const auto is_lead = [](char32_t unit) { return (unit & 0xFC00) == 0xD800; };
    const auto is_trail = [](char32_t unit) { return (unit & 0xFC00) == 0xDC00; };

    std::string text;
    std::size_t at = 0;
    for (; at + 2 <= held_.size(); at += 2) {
        const char32_t unit = unit_at(at);
        if (is_lead(unit) && at + 4 > held_.size()) break;
        if (is_lead(unit) && is_trail(unit_at(at + 2))) {
            at += 2;
            append_utf8(text, 0x10000 + ((unit & 0x3FF) << 10 | (unit_at(at) & 0x3FF)));
        } else {
            append_utf8(text, is_lead(unit) || is_trail(unit) ? replacement_character : unit);
        }
    }
    held_.erase(0, at);
    return text;
}

}  // namespace hanji
