#include "common/raster/typeface.hpp"

#include "common/raster/named_fonts.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::size_t set_size = 256;

bool is_amiga(std::string_view name) {
    return ascii_lower(name).starts_with("amiga");
}

/// SAUCE names a font of the PC as "IBM VGA", or with its code page as "IBM VGA 850".
int page_number_in(std::string_view name) {
    constexpr int highest_of_dos = 872;
    if (is_amiga(name)) return CodePage::latin1;
    const int number = to_number<int>(name.substr(name.rfind(' ') + 1)).value_or(0);
    const bool is_named = ascii_lower(name).starts_with("ibm ") && number > CodePage::ibm_pc &&
                          number <= highest_of_dos;
    return is_named ? number : CodePage::ibm_pc;
}

bool draws(const BitmapFont& font, std::size_t byte) {
    const std::string_view rows = font.rows;
    for (std::size_t at = byte * font.height; at < rows.size(); at += set_size * font.height) {
        if (rows.substr(at, font.height).find_first_not_of('\0') != std::string_view::npos)
            return true;
    }
    return false;
}

void show_blanks(const BitmapFont& font, CodePage& page) {
    if (draws(font, 0)) page.assign(0, visible_null);
    if (!draws(font, ' ')) return;
    page.assign(' ', visible_space);
    for (std::size_t byte = set_size; byte-- > 0;) {
        if (!draws(font, byte)) page.set_blank(static_cast<std::uint8_t>(byte));
    }
}

std::string stand_in_for(std::string_view name) {
    if (is_amiga(name)) return "Amiga Topaz 2+";
    if (std::string same_page = fmt::format("IBM VGA {}", page_number_in(name));
        page_number_in(name) != CodePage::ibm_pc && font_named(same_page))
        return same_page;
    const std::string lower = ascii_lower(name);
    return lower.starts_with("ibm vga50") || lower.starts_with("ibm ega43") ? "IBM VGA50" : "";
}

}  // namespace

std::vector<std::string> font_names() {
    std::vector<std::string> names;
    for (const NamedFont& font : named_fonts()) names.emplace_back(font.name);
    return names;
}

std::optional<BitmapFont> font_named(std::string_view name) {
    std::string wanted = ascii_lower(trimmed(name));
    if (constexpr std::string_view usual_page = " 437"; wanted.ends_with(usual_page))
        wanted.resize(wanted.size() - usual_page.size());
    for (const NamedFont& font : named_fonts()) {
        if (wanted.empty() || ascii_lower(font.name) == wanted)
            return BitmapFont{static_cast<int>(font.rows.size() / set_size),
                              std::string(font.rows)};
    }
    return std::nullopt;
}

std::string_view name_of(const BitmapFont& font) {
    const auto found = std::ranges::find(named_fonts(), font.rows, &NamedFont::rows);
    const bool is_same = found != named_fonts().end() && font.rows.size() == set_size * font.height;
    return is_same ? found->name : "";
}

CodePage code_page_of(const Properties& properties) {
    constexpr std::uint8_t delete_byte = 0x7F;
    const std::string_view name = trimmed(properties.font_name);
    CodePage page = CodePage::numbered(page_number_in(name)).value_or(CodePage::cp437());
    // The Amiga draws a hatching there, which its artists use as a shade.
    if (is_amiga(name)) page.assign(delete_byte, U'▒');
    if (const auto font = properties.font ? properties.font : font_named(name))
        show_blanks(*font, page);
    return page;
}

bool Typeface::is_inked(std::uint8_t byte, bool is_bright, Point pixel) const {
    // The VGA card repeats the eighth column of the lines and blocks, so that they join.
    constexpr int first_joining = 0xC0;
    constexpr int last_joining = 0xDF;
    if (pixel.x > 7 && (byte < first_joining || byte > last_joining)) return false;
    const std::size_t glyph = byte + (is_bright && has_second_set() ? set_size : 0);
    const auto row = static_cast<std::uint8_t>(font.rows[glyph * font.height + pixel.y]);
    return (row & 0x80 >> std::min(pixel.x, 7)) != 0;
}

std::optional<Typeface> typeface_of(const Properties& properties) {
    if (properties.theme != Theme::vga && properties.font_name.empty() && !properties.font)
        return std::nullopt;
    const int width = properties.spacing == LetterSpacing::nine ? 9 : 8;
    if (properties.font) return Typeface{*properties.font, code_page_of(properties), width};
    const std::string& named = properties.font_name;
    const std::string name = font_named(named) ? named : stand_in_for(trimmed(named));
    return Typeface{font_named(name).value(), code_page_of({.font_name = name}), width};
}

}  // namespace hanji
