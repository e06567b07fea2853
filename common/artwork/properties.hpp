#pragma once

#include <array>
#include <optional>
#include <span>

#include "common/artwork/settings.hpp"
#include "common/canvas/palette.hpp"

namespace hanji {

/// What the first 16 colours look like, numbered as terminals number them.
using Palette = std::array<Rgb, 16>;
const Palette& vga_palette();

/// The numbers of these two are SAUCE's.
enum class LetterSpacing : std::uint8_t { unsaid, eight, nine };
enum class Aspect : std::uint8_t { unsaid, stretched, square };

/// 256 or 512 glyphs, each 8 pixels wide.
struct BitmapFont {
    static constexpr int max_height = 32;

    int height = 16;
    /// A byte for each row of each glyph, with the leftmost pixel in its top bit.
    std::string rows;

    friend bool operator==(const BitmapFont&, const BitmapFont&) = default;
};

/// A picture's credits, and how it is meant to look. Its texts are UTF-8 without controls.
struct Properties {
    static constexpr std::size_t max_text_bytes = 1000;
    static constexpr std::size_t max_comments = 255;

    std::string title;
    std::string author;
    std::string group;
    /// CCYYMMDD, by custom.
    std::string date;
    std::vector<std::string> comments;

    /// As SAUCE names it.
    std::string font_name;
    /// A font of its own, which goes before the name.
    std::optional<BitmapFont> font;
    std::optional<Palette> palette;
    /// What would blink has a bright background instead.
    bool ice_colours = false;
    LetterSpacing spacing = LetterSpacing::unsaid;
    Aspect aspect = Aspect::unsaid;
    /// The colours that it was drawn for. Classic art has `vga`.
    Theme theme = Theme::dark;

    friend bool operator==(const Properties&, const Properties&) = default;
};

/// A property as people write it, in a script or in the editor's dialog.
struct PropertySpec {
    Field field;
    std::string_view word;
    /// The only values that it takes, if there are few. The first is the default.
    std::span<const std::string_view> choices;
};

/// In the order of Field: the credits, and then the look.
std::span<const PropertySpec> property_table();
inline constexpr std::size_t credit_count = 5;

/// A setting's value for what somebody has written, or why the field cannot have that.
Result<std::string> property_value(Field field, std::string_view text);

/// A value that its field cannot have counts as the default.
Properties properties_of(const SettingValues& values);
void store(const Properties& properties, SettingValues& values);

}  // namespace hanji
