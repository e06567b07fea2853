#include "common/formats/text_form.hpp"

#include "common/formats/bytes.hpp"
#include "common/formats/cp437.hpp"
#include "common/text/encoding.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_mark = "\xFF\xFE";
constexpr std::string_view big_mark = "\xFE\xFF";
constexpr char32_t byte_order_mark = 0xFEFF;

/// Without a mark, UTF-16 shows in the zero bytes of its ASCII, all on one side of their pairs.
std::optional<Encoding> detect_utf16(std::string_view bytes) {
    if (bytes.starts_with(little_mark)) return Encoding::utf16_little;
    if (bytes.starts_with(big_mark)) return Encoding::utf16_big;
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < bytes.size(); ++at) zeros[at % 2] += bytes[at] == '\0' ? 1 : 0;
    const auto is_high_side = [&](std::size_t side) {
        return zeros[side] > bytes.size() / 8 && zeros[side] > 2 * zeros[1 - side];
    };
    if (is_high_side(1)) return Encoding::utf16_little;
    if (is_high_side(0)) return Encoding::utf16_big;
    return std::nullopt;
}

/// A line or a block and then a shade or a corner, such as █▓ in CP437, happen to be valid UTF-8.
bool starts_with_art_pair(std::string_view bytes) {
    if (bytes.size() < 2) return false;
    const int first = byte_at(bytes, 0);
    const bool leads =
        first == 0xC4 || (first >= 0xC8 && first <= 0xCD) || (first >= 0xD9 && first <= 0xDF);
    return leads && byte_at(bytes, 1) >= 0xB0;
}

std::string from_utf16(std::string_view bytes, Encoding encoding) {
    TextDecoder decoder;
    decoder.decode(encoding == Encoding::utf16_big ? big_mark : little_mark);
    std::string text = decoder.decode(bytes);
    return text + decoder.finish();
}

std::string from_cp437_text(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        const bool acts = byte == '\n' || byte == '\r' || byte == '\t' || byte == '\x1B';
        append_utf8(text, acts ? byte : from_cp437(static_cast<std::uint8_t>(byte)));
    }
    return text;
}

void append_encoded(std::string& bytes, char32_t code, Encoding encoding) {
    if (encoding == Encoding::utf8) return append_utf8(bytes, code);
    if (encoding == Encoding::cp437) {
        bytes += static_cast<char>(code < ' ' ? code : to_cp437(code).value_or('?'));
    } else if (code > 0xFFFF) {
        append_encoded(bytes, 0xD800 + ((code - 0x10000) >> 10), encoding);
        append_encoded(bytes, 0xDC00 + (code & 0x3FF), encoding);
    } else {
        append_little_endian(bytes, encoding == Encoding::utf16_big ? code >> 8 | code << 8 : code,
                             2);
    }
}

}  // namespace

std::optional<Encoding> detect_encoding(std::string_view bytes, bool leans_to_cp437) {
    if (bytes.starts_with(utf8_mark)) return Encoding::utf8;
    // A no-break space and a square may well start a piece of art, but it has no zeros to follow.
    if (!leans_to_cp437 || bytes.find('\0') != std::string_view::npos) {
        if (const auto utf16 = detect_utf16(bytes)) return utf16;
    }
    std::size_t invalid = 0;
    std::size_t valid = 0;
    std::size_t art_pairs = 0;
    while (!bytes.empty()) {
        const bool is_art_pair = starts_with_art_pair(bytes);
        const auto code = take_code_point(bytes);
        if (!code) {
            ++invalid;
        } else if (is_art_pair) {
            ++art_pairs;
        } else if (*code > 0x7F) {
            ++valid;
        }
    }
    if (invalid + valid + art_pairs == 0) return std::nullopt;
    const bool is_utf8 = valid > 2 * invalid || (invalid == 0 && !leans_to_cp437);
    return is_utf8 ? Encoding::utf8 : Encoding::cp437;
}

std::optional<Sauce> take_trailer(std::string_view& bytes) {
    auto sauce = take_sauce(bytes);
    if (sauce || !bytes.starts_with(big_mark)) {
        while (bytes.ends_with(end_of_file_byte)) bytes.remove_suffix(1);
    }
    return sauce;
}

TextForm form_of(std::string_view text, Encoding encoding) {
    TextForm form{.encoding = encoding, .has_tabs = text.find('\t') != std::string_view::npos};
    if (const std::size_t feed = text.find('\n'); feed != std::string_view::npos) {
        form.line_end = feed > 0 && text[feed - 1] == '\r' ? "\r\n" : "\n";
    } else if (text.find('\r') != std::string_view::npos) {
        form.line_end = "\r";
    }
    return form;
}

DecodedText decode_text(std::string_view bytes, Encoding encoding) {
    if (encoding == Encoding::utf16_little && bytes.starts_with(big_mark))
        encoding = Encoding::utf16_big;
    std::string mark;
    if (encoding != Encoding::cp437) append_encoded(mark, byte_order_mark, encoding);
    const bool is_marked = !mark.empty() && bytes.starts_with(mark);
    if (is_marked) bytes.remove_prefix(mark.size());

    DecodedText decoded{encoding == Encoding::utf8    ? std::string(bytes)
                        : encoding == Encoding::cp437 ? from_cp437_text(bytes)
                                                      : from_utf16(bytes, encoding)};
    decoded.form = form_of(decoded.text, encoding);
    decoded.form.has_byte_order_mark = is_marked;
    return decoded;
}

std::string encode_text(std::string_view text, const TextForm& form) {
    std::string bytes;
    if (form.has_byte_order_mark) append_encoded(bytes, byte_order_mark, form.encoding);
    while (!text.empty()) {
        const char32_t code = take_code_point(text).value_or(replacement_character);
        if (code != '\n' || form.line_end.empty()) {
            append_encoded(bytes, code, form.encoding);
            continue;
        }
        for (const char part : form.line_end) append_encoded(bytes, part, form.encoding);
    }
    return bytes;
}

}  // namespace hanji
