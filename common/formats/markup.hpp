#pragma once

#include "common/formats/picture.hpp"

// What HTML and SVG share.
namespace hanji {

inline constexpr std::string_view css_fonts =
    "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace";

/// `text` as the content of an element, in which nothing is markup.
std::string markup_text(std::string_view text);

std::string css_colour(Rgb colour);
/// The declarations for bold, italic, underline and strike, each with its semicolon.
std::string css_attributes(const Style& style);

/// The credits, or a stand-in, as the content of an element.
std::string markup_title(const Picture& picture);

}  // namespace hanji
