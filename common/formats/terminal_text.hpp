#pragma once

#include "common/formats/picture.hpp"

// What plain text and today's ANSI share: the first is the second without escape sequences.
namespace hanji {

/// Reads text as a terminal would show it. The terminal has no width unless one is given.
Result<Original> read_terminal_text(std::string_view bytes, const ReadSettings& settings,
                                    Losses& losses);

/// Makes a file of `text`, which is UTF-8 with LF. Saving in place keeps the encoding, the line
/// ends and the unedited rows of the original file.
std::string finish_text_file(std::string text, const Picture& picture,
                             const WriteSettings& settings, Losses& losses);

}  // namespace hanji
