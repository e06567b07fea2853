#include "client/terminal/traits.hpp"

#include <algorithm>

namespace hanji {
namespace {

std::string_view value_of(const TerminalVariables& variables, std::string_view name) {
    const auto found = variables.find(name);
    return found != variables.end() ? found->second : std::string_view();
}

ColourDepth colour_depth_of(const TerminalVariables& variables) {
    const auto term_has = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [&](std::string_view part) {
            return value_of(variables, "TERM").find(part) != std::string_view::npos;
        });
    };
    const std::string_view colorterm = value_of(variables, "COLORTERM");
    if (!value_of(variables, "NO_COLOR").empty() || term_has({"-mono"})) return ColourDepth::none;
    if (colorterm == "truecolor" || colorterm == "24bit" ||
        term_has({"direct", "kitty", "ghostty", "alacritty", "wezterm", "foot"}))
        return ColourDepth::direct;
    return term_has({"linux", "vt1", "vt2", "ansi", "16color"}) ? ColourDepth::sixteen
                                                                : ColourDepth::indexed;
}

}  // namespace

TerminalTraits traits_of(const TerminalVariables& variables) {
    return {.colours = colour_depth_of(variables),
            .is_console = value_of(variables, "TERM").starts_with("linux"),
            .has_wide_ambiguous = value_of(variables, "HANJI_AMBIGUOUS_WIDTH") == "2"};
}

}  // namespace hanji
