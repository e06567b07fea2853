#include "common/formats/cp437.hpp"

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

// iconv maps the first 32 to control characters, so it cannot do this job.
constexpr std::u32string_view glyphs =
    U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    U" !\"#$%&'()*+,-./0123456789:;<=>?"
    U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
    U"`abcdefghijklmnopqrstuvwxyz{|}~⌂"
    U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
static_assert(glyphs.size() == 256);

std::optional<std::uint8_t> byte_of(const Glyph& glyph) {
    if (glyph.is_one_code_point()) return to_cp437(glyph.first());
    const std::string text = composed(glyph.text());
    std::string_view rest = text;
    const auto first = take_code_point(rest);
    return first && rest.empty() ? to_cp437(*first) : std::nullopt;
}

/// The plain form of a round, heavy or dashed line, where CP437 has one.
std::optional<std::uint8_t> look_alike(const Glyph& glyph) {
    constexpr std::u32string_view fancy = U"╭╮╯╰━┃┏┓┛┗┣┫┳┻╋╌╎┄┆┈┊╴╶╵╷▶◀";
    constexpr std::u32string_view plain = U"┌┐┘└─│┌┐┘└├┤┬┴┼─│─│─│──││►◄";
    static_assert(fancy.size() == plain.size());
    const std::size_t index = fancy.find(glyph.first());
    return index == std::u32string_view::npos ? std::nullopt : to_cp437(plain[index]);
}

}  // namespace

char32_t from_cp437(std::uint8_t byte) {
    return glyphs[byte];
}

std::optional<std::uint8_t> to_cp437(char32_t code_point) {
    if (code_point >= ' ' && code_point <= '~') return static_cast<std::uint8_t>(code_point);
    if (code_point == visible_null) return 0;
    if (code_point == visible_space) return ' ';
    // From the end, where the blocks are.
    const std::size_t index = glyphs.rfind(code_point);
    if (index == std::u32string_view::npos) return std::nullopt;
    return static_cast<std::uint8_t>(index);
}

std::uint8_t cp437_of(const Glyph& glyph, Point place, Losses& losses) {
    if (const auto byte = byte_of(glyph)) return *byte;
    const auto alike = look_alike(glyph);
    losses.add(alike ? "lines outside CP437 become plain ones" : "glyphs outside CP437 become ?",
               place, glyph.text());
    return alike.value_or('?');
}

std::uint8_t cp437_text_of(const Glyph& glyph, Point place, Losses& losses) {
    const std::uint8_t byte = cp437_of(glyph, place, losses);
    if (std::string_view("\t\n\r\x1A\x1B").find(static_cast<char>(byte)) == std::string_view::npos)
        return byte;
    losses.add("glyphs whose CP437 bytes are controls become ?; xb can hold them", place,
               glyph.text());
    return '?';
}

}  // namespace hanji
