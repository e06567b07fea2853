#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

// The one place where bytes become text. ICU does the work.
namespace hanji {

/// CP437 is left to the picture formats, since in art its control bytes are glyphs.
enum class Encoding : std::uint8_t { utf8, utf16_little, cp437, utf16_big };

/// The form of Unicode that ICU finds in the bytes. Nothing for ASCII, or for a code page.
std::optional<Encoding> recognise_unicode(std::string_view bytes);

/// Turns a file into UTF-8 without a byte order mark, as its bytes arrive. Unless they are UTF-16,
/// they pass unchanged, so that a reader can name the place of those that are invalid.
class TextDecoder {
public:
    /// Without an encoding, it recognises one from the first bytes.
    explicit TextDecoder(std::optional<Encoding> encoding = {}) : encoding_(encoding) {}

    std::string decode(std::string_view bytes, bool is_last = true);
    bool has_skipped_mark() const { return has_skipped_mark_; }

private:
    std::string to_utf8(std::string_view bytes, bool is_last);

    std::optional<Encoding> encoding_;
    std::shared_ptr<UConverter> converter_;
    /// The first bytes, until there are enough to go by.
    std::string start_;
    bool has_started_ = false;
    bool has_skipped_mark_ = false;
};

/// `text` is UTF-8, and `encoding` one of the two of UTF-16.
std::string to_utf16(std::string_view text, Encoding encoding);

}  // namespace hanji
