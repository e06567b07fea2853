#pragma once

#include "common/formats/titles.hpp"

// What HTML and SVG share.
namespace hanji {

inline constexpr std::string_view css_fonts =
    "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace";

/// `text` as the content of an element, in which nothing is markup.
std::string markup_text(std::string_view text);
/// `text` as the value of an attribute, in its quotes.
std::string markup_value(std::string_view text);

std::string css_colour(Rgb colour);
/// The declarations for bold, italic, underline and strike, each with its semicolon.
std::string css_attributes(const Style& style);

/// The title, or a stand-in, as the content of an element.
std::string markup_title(const Titles& titles);

/// A colour, and the one that takes its place for a reader who prefers dark pages.
struct Paint {
    Rgb usual;
    Rgb dark;

    bool varies() const { return usual != dark; }
    friend bool operator==(Paint, Paint) = default;
};

/// The colours of a page: those of one theme, or light and dark as its reader prefers.
class Scheme {
public:
    /// With no theme named, a page that is traced or transparent follows its reader, unless the
    /// picture was drawn for certain colours.
    Scheme(const Picture& picture, const WriteSettings& settings);

    bool follows_reader() const { return usual_ != dark_; }
    Paint paper(const Style& style = {}) const;
    Paint ink(const Style& style = {}) const;
    /// The ink of words and lines. A page that follows its reader shifts a colour that would be
    /// lost on one of its two backgrounds, such as white or navy.
    Paint legible_ink(const Style& style) const;

private:
    Theme usual_;
    Theme dark_;
};

}  // namespace hanji
