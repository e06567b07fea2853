#include "common/text/encoding.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

const char* name_of(Encoding encoding) {
    return encoding == Encoding::utf16_little ? "UTF-16LE"
           : encoding == Encoding::utf16_big  ? "UTF-16BE"
                                              : "UTF-8";
}

std::int32_t length_of(std::string_view bytes) {
    return static_cast<std::int32_t>(bytes.size());
}

/// From 0 to 100, by ICU's detector.
int confidence_in(Encoding encoding, std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), length_of(bytes), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const UCharsetMatch* match : std::span(matches, count)) {
        if (std::string_view(ucsdet_getName(match, &status)) == name_of(encoding))
            return ucsdet_getConfidence(match, &status);
    }
    return 0;
}

/// The detector judges UTF-16 by 30 bytes, and a picture's may all be ─, which in the other byte
/// order is %. So it is shown the line ends, if there are several.
std::string utf16_sample(std::string_view bytes) {
    constexpr std::size_t length = 30;
    std::string line_ends;
    for (std::size_t at = bytes.find('\n'); at < bytes.size() && line_ends.size() < length;
         at = bytes.find('\n', at + 1))
        line_ends += bytes.substr(at / 2 * 2, 2);
    return line_ends.size() > 2 ? line_ends : std::string(bytes.substr(0, length));
}

}  // namespace

std::optional<Encoding> recognise_unicode(std::string_view bytes) {
    if (bytes.empty()) return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    const char* marked =
        ucnv_detectUnicodeSignature(bytes.data(), length_of(bytes), nullptr, &status);
    for (const Encoding encoding : {Encoding::utf8, Encoding::utf16_little, Encoding::utf16_big}) {
        if (marked != nullptr && std::string_view(marked) == name_of(encoding)) return encoding;
    }
    // ICU reports a confidence this high even for plain ASCII, or for bytes with a stray zero.
    constexpr int by_chance = 20;
    const std::string sample = utf16_sample(bytes);
    const int little = confidence_in(Encoding::utf16_little, sample);
    const int big = confidence_in(Encoding::utf16_big, sample);
    if (std::max(little, big) > by_chance)
        return little >= big ? Encoding::utf16_little : Encoding::utf16_big;
    // ICU gives this to up to three sequences, and overlooks a last one that is cut short.
    constexpr int few_sequences = 80;
    const int utf8 = confidence_in(Encoding::utf8, bytes);
    if (utf8 == few_sequences ? is_utf8(bytes) : utf8 > by_chance) return Encoding::utf8;
    return std::nullopt;
}

std::string TextDecoder::decode(std::string_view bytes, bool is_last) {
    if (has_started_) return to_utf8(bytes, is_last);
    start_ += bytes;
    // The detector needs four bytes, but a shorter line from a keyboard must not wait for more.
    const bool is_typed_line = start_.ends_with('\n') && start_.find('\0') == std::string::npos;
    if (start_.size() < 4 && !is_last && !is_typed_line) return {};
    has_started_ = true;
    if (!encoding_) encoding_ = recognise_unicode(start_);

    std::string text = to_utf8(std::exchange(start_, {}), is_last);
    constexpr std::string_view mark = "\uFEFF";
    has_skipped_mark_ = text.starts_with(mark);
    if (has_skipped_mark_) text.erase(0, mark.size());
    return text;
}

std::string TextDecoder::to_utf8(std::string_view bytes, bool is_last) {
    const Encoding encoding = encoding_.value_or(Encoding::utf8);
    if (encoding != Encoding::utf16_little && encoding != Encoding::utf16_big)
        return std::string(bytes);
    UErrorCode status = U_ZERO_ERROR;
    if (!converter_) converter_ = {ucnv_open(name_of(encoding), &status), ucnv_close};
    // The converter may have held back part of a character.
    std::u16string units(bytes.size() / 2 + 4, u'\0');
    char16_t* end = units.data();
    const char* next = bytes.data();
    ucnv_toUnicode(converter_.get(), &end, end + units.size(), &next, next + bytes.size(), nullptr,
                   static_cast<UBool>(is_last), &status);
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
        .toUTF8String(text);
}

std::string to_utf16(std::string_view text, Encoding encoding) {
    UErrorCode status = U_ZERO_ERROR;
    std::string bytes(2 * text.size(), '\0');
    bytes.resize(ucnv_convert(name_of(encoding), "UTF-8", bytes.data(), length_of(bytes),
                              text.data(), length_of(text), &status));
    return bytes;
}

}  // namespace hanji
