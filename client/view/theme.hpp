#pragma once

#include <string_view>

#include "common/canvas/cell.hpp"

/// The styles of everything around the canvas. They also work on a terminal without colours.
namespace hanji::theme {

constexpr Style colours(int foreground, int background) {
    return {Colour::indexed(foreground), Colour::indexed(background)};
}

inline constexpr Style bar = colours(252, 236);
inline constexpr Style bar_faint = colours(247, 236);
inline constexpr Style bar_key = colours(222, 236).with(Style::bold);
inline constexpr Style good = colours(114, 236);
inline constexpr Style alarm = colours(231, 124).with(Style::bold);
inline constexpr Style notice = colours(229, 236);
inline constexpr Style chosen = colours(75, 16).with(Style::reverse);
inline constexpr Style button = colours(231, 240);
inline constexpr Style panel = colours(252, 235);
inline constexpr Style panel_faint = colours(246, 235);
inline constexpr Style panel_key = colours(222, 235).with(Style::bold);
inline constexpr Style faint{Colour::indexed(245)};
inline constexpr Style beyond_canvas{Colour::indexed(242), {}, Style::dim};

/// The colour as a background, with a foreground that is readable on it.
Style swatch(Colour colour);

/// The same on every screen. A `choice` above 0 gives another, for when two people have the same.
Colour colour_of_person(std::string_view name, std::size_t choice = 0);
/// For a name tag or a cursor.
Style tag_of_person(std::string_view name);

}  // namespace hanji::theme
