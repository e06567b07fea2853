#include "common/formats/text_form.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "common/formats/cp437.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view big_endian_mark = "\xFE\xFF";

std::string from_cp437_text(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        const bool acts = byte == '\n' || byte == '\r' || byte == '\t' || byte == '\x1B';
        append_utf8(text, acts ? byte : from_cp437(static_cast<std::uint8_t>(byte)));
    }
    return text;
}

std::string to_cp437_text(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const char32_t code = take_code_point(text).value_or(replacement_character);
        bytes += static_cast<char>(code < ' ' ? code : to_cp437(code).value_or('?'));
    }
    return bytes;
}

}  // namespace

std::optional<Encoding> encoding_of_picture(std::string_view bytes) {
    if (const auto unicode = recognise_unicode(bytes)) return unicode;
    const bool is_ascii =
        std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? std::nullopt : std::optional(Encoding::cp437);
}

Encoding choose_encoding(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    if (settings.encoding) return *settings.encoding;
    const Encoding encoding = encoding_of_picture(bytes).value_or(Encoding::utf8);
    if (encoding == Encoding::cp437) losses.remark(cp437_remark);
    return encoding;
}

std::optional<Sauce> take_trailer(std::string_view& bytes) {
    auto sauce = take_sauce(bytes);
    // In big-endian UTF-16, a last byte of 0x1A is half of a character.
    if (sauce || !bytes.starts_with(big_endian_mark)) {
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
    // --encoding utf-16 leaves the byte order to the mark.
    if (encoding == Encoding::utf16_little && bytes.starts_with(big_endian_mark))
        encoding = Encoding::utf16_big;
    TextDecoder decoder(encoding);
    DecodedText decoded{encoding == Encoding::cp437 ? from_cp437_text(bytes)
                                                    : decoder.decode(bytes)};
    decoded.form = form_of(decoded.text, encoding);
    decoded.form.has_byte_order_mark = decoder.has_skipped_mark();
    return decoded;
}

std::string encode_text(std::string_view text, const TextForm& form) {
    std::string whole = fmt::format("{}{}", form.has_byte_order_mark ? "\uFEFF" : "", text);
    if (!form.line_end.empty()) boost::replace_all(whole, "\n", form.line_end);
    if (form.encoding == Encoding::utf8) return whole;
    return form.encoding == Encoding::cp437 ? to_cp437_text(whole) : to_utf16(whole, form.encoding);
}

}  // namespace hanji
