#include "common/canvas/colour.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::array<std::string_view, 8> basic_names = {"black", "red",     "green", "yellow",
                                                         "blue",  "magenta", "cyan",  "white"};
constexpr std::string_view bright_prefix = "bright";

Rgb xterm_colour(int index) {
    constexpr std::array<std::uint32_t, 16> basic = {
        0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
        0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    constexpr std::array<std::uint8_t, 6> levels = {0, 95, 135, 175, 215, 255};
    if (index < 16) return Rgb::from_hex(basic[index]);
    if (index >= 232) return Rgb::from_hex(0x010101 * (8 + 10 * (index - 232)));
    const int cube = index - 16;
    return {levels[cube / 36], levels[cube / 6 % 6], levels[cube % 6]};
}

std::optional<int> index_of_name(std::string_view name) {
    if (name == "grey" || name == "gray") return 8;
    const bool bright = name.starts_with(bright_prefix);
    if (bright) {
        name.remove_prefix(bright_prefix.size());
        if (name.starts_with('-') || name.starts_with('_')) name.remove_prefix(1);
    }
    const auto* found = std::ranges::find(basic_names, name);
    if (found == basic_names.end()) return std::nullopt;
    return static_cast<int>(found - basic_names.begin()) + (bright ? 8 : 0);
}

}  // namespace

Result<Colour> Colour::parse(std::string_view text) {
    const std::string name = ascii_lower(text);
    if (name == "default") return Colour();
    if (const auto index = index_of_name(name)) return indexed(*index);
    if (const auto index = to_number<std::uint8_t>(name)) return indexed(*index);
    if (name.size() == 7 && name.front() == '#') {
        if (const auto hex = to_number<std::uint32_t>(name.substr(1), 16)) {
            return Colour(Rgb::from_hex(*hex));
        }
    }
    return fail(
        "{} is no colour: use a name such as red or bright-blue, 0 to 255, #rrggbb or default",
        quoted_excerpt(text));
}

std::string Colour::name() const {
    if (is_default()) return "default";
    if (is_rgb()) return fmt::format("#{:06x}", value_.hex());
    if (index() < 8) return std::string(basic_names[index()]);
    if (index() < 16) return fmt::format("{}-{}", bright_prefix, basic_names[index() - 8]);
    return std::to_string(index());
}

std::optional<Colour> Colour::from_code(std::uint32_t code) {
    if (code == 0) return Colour();
    if (code <= 256) return indexed(static_cast<int>(code - 1));
    if (code >= rgb_code && code < 2 * rgb_code) return Colour(Rgb::from_hex(code));
    return std::nullopt;
}

Rgb Colour::rgb(Rgb fallback) const {
    return is_rgb() ? value_ : is_indexed() ? xterm_colour(index()) : fallback;
}

int Colour::nearest_index(int count) const {
    if (is_indexed() && index() < count) return index();
    if (is_indexed() && index() < 16) return index() - 8;
    // Themes change the first 16 colours, so the others are the better match where they exist.
    const auto candidates = std::views::iota(count > 16 ? 16 : 0, count);
    const Rgb wanted = rgb();
    return std::ranges::min(candidates, {}, [&](int candidate) {
        return colour_distance(wanted, xterm_colour(candidate));
    });
}

int colour_distance(Rgb a, Rgb b) {
    const auto square = [](int value) { return value * value; };
    // The eye is keenest on green.
    return 2 * square(a.red - b.red) + 4 * square(a.green - b.green) + 3 * square(a.blue - b.blue);
}

}  // namespace hanji
