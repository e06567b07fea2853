#pragma once

#include "common/formats/picture.hpp"

// How text files hold their characters and line ends.
namespace hanji {

/// The form of Unicode that the bytes are in, or else CP437. Nothing for pure ASCII, which is both.
std::optional<Encoding> encoding_of_picture(std::string_view bytes);

inline constexpr std::string_view cp437_remark = "it is not UTF-8, so it is read as CP437";

/// The encoding that the settings give, or else that of the bytes. A guess of CP437 is remarked on.
Encoding choose_encoding(std::string_view bytes, const ReadSettings& settings, Losses& losses);

/// Removes the SAUCE record, and the 0x1A bytes that end a DOS file.
std::optional<Sauce> take_trailer(std::string_view& bytes);

/// Finds the line ends and tabs of a text in which they are single bytes.
TextForm form_of(std::string_view text, Encoding encoding);

struct DecodedText {
    /// Its line ends are as they were. It may hold bytes that are not UTF-8.
    std::string text;
    TextForm form;
};

DecodedText decode_text(std::string_view bytes, Encoding encoding);

/// Takes UTF-8 whose lines end in LF. For CP437, it must hold only what that has.
std::string encode_text(std::string_view text, const TextForm& form);

}  // namespace hanji
