#include "common/artwork/properties.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/ranges.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::array<std::string_view, 2> off_or_on = {"off", "on"};
constexpr std::array<std::string_view, 3> spacings = {"default", "8", "9"};
constexpr std::array<std::string_view, 3> aspects = {"default", "stretched", "square"};

constexpr auto specs = std::to_array<PropertySpec>({
    {Field::title, "title"},
    {Field::author, "author"},
    {Field::group, "group"},
    {Field::date, "date"},
    {Field::comments, "comments"},
    {Field::font, "font"},
    {Field::glyphs, "glyphs"},
    {Field::palette, "palette"},
    {Field::ice, "ice", off_or_on},
    {Field::spacing, "spacing", spacings},
    {Field::aspect, "aspect", aspects},
    {Field::theme, "theme", theme_names},
});

const PropertySpec& spec_of(Field field) {
    return specs.at(static_cast<std::size_t>(field) - static_cast<std::size_t>(Field::title));
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    if (!text.empty()) boost::split(parts, text, [=](char c) { return c == separator; });
    return parts;
}

Result<> check_line(std::string_view what, std::string_view text) {
    if (text.size() > Properties::max_text_bytes)
        return fail("the {} is longer than {} bytes", what, Properties::max_text_bytes);
    if (!is_printable(text)) return fail("the {} cannot have control characters", what);
    return {};
}

Result<std::vector<std::string>> parse_comments(std::string_view text) {
    std::vector<std::string> lines = split(text, '\n');
    if (lines.size() > Properties::max_comments)
        return fail("a picture has at most {} lines of comments", Properties::max_comments);
    for (const std::string& line : lines) HANJI_TRY(check_line("comment", line));
    return lines;
}

/// Its height, a blank, and its rows in hexadecimal.
Result<BitmapFont> parse_font(std::string_view text) {
    const std::size_t blank = std::min(text.find(' '), text.size());
    BitmapFont font{to_number<int>(text.substr(0, blank)).value_or(0)};
    const std::string_view digits = trimmed(text.substr(blank));
    const std::size_t digits_of_256 = std::size_t{512} * font.height;
    if (font.height < 1 || font.height > BitmapFont::max_height ||
        (digits.size() != digits_of_256 && digits.size() != 2 * digits_of_256) ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        return fail("glyphs are a height up to {}, and the rows of 256 or 512 in hexadecimal",
                    BitmapFont::max_height);
    }
    boost::algorithm::unhex(digits, std::back_inserter(font.rows));
    return font;
}

Result<Palette> parse_palette(std::string_view text) {
    std::vector<std::string> names = split(text, ' ');
    std::erase(names, "");
    Palette palette;
    if (names.size() != palette.size())
        return fail("a palette has {} colours, not {}", palette.size(), names.size());
    for (std::size_t index = 0; index < palette.size(); ++index) {
        HANJI_ASSIGN(const Colour colour, Colour::parse(names[index]));
        if (colour.is_default()) return fail("a palette cannot have the default colour");
        palette[index] = colour.rgb();
    }
    return palette;
}

std::string text_of(const Palette& palette) {
    std::vector<std::string> names;
    for (const Rgb colour : palette) names.push_back(Colour(colour).name());
    return fmt::to_string(fmt::join(names, " "));
}

}  // namespace

const Palette& vga_palette() {
    static const Palette standard = [] {
        Palette palette;
        for (int index = 0; index < 16; ++index) palette[index] = vga_colour(index);
        return palette;
    }();
    return standard;
}

std::span<const PropertySpec> property_table() {
    return specs;
}

Result<std::string> property_value(Field field, std::string_view text) {
    const PropertySpec& spec = spec_of(field);
    if (text.empty()) return "";
    if (!spec.choices.empty()) {
        const auto chosen = std::ranges::find(spec.choices, ascii_lower(text));
        if (chosen == spec.choices.end()) {
            return fail("{} is one of {}, not {}", spec.word, fmt::join(spec.choices, ", "),
                        quoted_excerpt(text));
        }
        return std::string(chosen == spec.choices.begin() ? "" : *chosen);
    }
    if (field == Field::palette) return parse_palette(text).map(text_of);
    if (field == Field::glyphs) {
        HANJI_TRY(parse_font(text));
    } else if (field == Field::comments) {
        HANJI_TRY(parse_comments(text));
    } else {
        HANJI_TRY(check_line(spec.word, text));
    }
    return std::string(text);
}

Properties properties_of(const SettingValues& values) {
    const auto text = [&](Field field) {
        return property_value(field, value_of(values, {field})).value_or("");
    };
    const auto choice = [&](Field field) {
        const auto choices = spec_of(field).choices;
        return (std::ranges::find(choices, text(field)) - choices.begin()) % std::ssize(choices);
    };
    Properties properties{
        .title = text(Field::title),
        .author = text(Field::author),
        .group = text(Field::group),
        .date = text(Field::date),
        .comments = split(text(Field::comments), '\n'),
        .font_name = text(Field::font),
        .ice_colours = choice(Field::ice) != 0,
        .spacing = static_cast<LetterSpacing>(choice(Field::spacing)),
        .aspect = static_cast<Aspect>(choice(Field::aspect)),
        .theme = static_cast<Theme>(choice(Field::theme)),
    };
    if (auto font = parse_font(value_of(values, {Field::glyphs}))) properties.font = *font;
    if (auto palette = parse_palette(text(Field::palette))) properties.palette = *palette;
    return properties;
}

void store(const Properties& properties, SettingValues& values) {
    const auto set = [&](Field field, std::string text) {
        apply({{field}, std::move(text)}, values);
    };
    const auto choose = [&](Field field, auto choice) {
        const auto index = static_cast<std::size_t>(choice);
        set(field, std::string(index == 0 ? "" : spec_of(field).choices[index]));
    };
    const auto& font = properties.font;
    set(Field::title, properties.title);
    set(Field::author, properties.author);
    set(Field::group, properties.group);
    set(Field::date, properties.date);
    set(Field::comments, fmt::to_string(fmt::join(properties.comments, "\n")));
    set(Field::font, properties.font_name);
    set(Field::glyphs,
        font ? fmt::format("{} {}", font->height, boost::algorithm::hex_lower(font->rows)) : "");
    set(Field::palette, properties.palette ? text_of(*properties.palette) : "");
    choose(Field::ice, properties.ice_colours);
    choose(Field::spacing, properties.spacing);
    choose(Field::aspect, properties.aspect);
    choose(Field::theme, properties.theme);
}

}  // namespace hanji
