#include "client/view/theme.hpp"

#include <array>

#include "common/log/sealed.hpp"
#include "common/text/names.hpp"

namespace hanji::theme {

Style swatch(Colour colour) {
    if (colour.is_default()) return {};
    const bool light =
        colour_distance(colour.rgb(), {255, 255, 255}) < colour_distance(colour.rgb(), {});
    return {Colour::indexed(light ? 16 : 231), colour};
}

Colour colour_of_person(std::string_view name, std::size_t choice) {
    // Light enough for black text, and unlike each other.
    constexpr std::array choices = {203, 114, 221, 75, 213, 80, 209, 141, 149, 218, 43, 180};
    return Colour::indexed(
        choices.at((checksum_of(person_key(name), 0) + choice) % choices.size()));
}

Style tag_of_person(std::string_view name) {
    return {colour_of_person(name), Colour::indexed(16), Style::reverse};
}

}  // namespace hanji::theme
