#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace hanji {

enum class ColourDepth : std::uint8_t { none, sixteen, indexed, direct };

/// What a terminal can show.
struct TerminalTraits {
    ColourDepth colours = ColourDepth::indexed;
    /// The Linux console prints some of the sequences that other terminals obey or ignore.
    bool is_console = false;
    /// It gives two columns to lines, arrows, Greek and other glyphs of ambiguous width.
    bool has_wide_ambiguous = false;
};

/// The environment variables that describe a terminal.
inline constexpr std::array terminal_variables = {"TERM", "COLORTERM", "NO_COLOR",
                                                  "HANJI_AMBIGUOUS_WIDTH"};
using TerminalVariables = std::map<std::string, std::string, std::less<>>;

/// Goes by the variables alone. Over ssh this machine's terminfo may not know the terminal, and it
/// gives a plain `xterm` eight colours.
TerminalTraits traits_of(const TerminalVariables& variables);

}  // namespace hanji
