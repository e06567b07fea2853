#pragma once

#include "common/formats/picture.hpp"
#include "common/text/unicode.hpp"

namespace hanji {

/// What an image or a page says of itself. Both are printable, and either may be empty.
struct Titles {
    /// The one given, or else the credits, or else the name.
    std::string title;
    /// The credits, if a title was given in their place.
    std::string description;
};

inline Titles titles_of(const Picture& picture, const WriteSettings& settings) {
    const std::string credits = credits_of(picture.properties());
    if (!settings.title.empty()) return {printable(settings.title), credits};
    return {credits.empty() ? printable(settings.name) : credits};
}

}  // namespace hanji
