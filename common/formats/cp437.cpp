#include "common/formats/cp437.hpp"

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

std::optional<std::uint8_t> exact_byte(const CodePage& page, const Glyph& glyph) {
    if (glyph.is_one_code_point()) return page.byte_of(glyph.first());
    const std::string text = composed(glyph.text());
    std::string_view rest = text;
    const auto first = take_code_point(rest);
    return first && rest.empty() ? page.byte_of(*first) : std::nullopt;
}

/// The plain form of a round, heavy or dashed line, where the page has one.
std::optional<std::uint8_t> look_alike(const CodePage& page, const Glyph& glyph) {
    constexpr std::u32string_view fancy = U"╭╮╯╰━┃┏┓┛┗┣┫┳┻╋╌╎┄┆┈┊╴╶╵╷▶◀";
    constexpr std::u32string_view plain = U"┌┐┘└─│┌┐┘└├┤┬┴┼─│─│─│──││►◄";
    static_assert(fancy.size() == plain.size());
    const std::size_t index = fancy.find(glyph.first());
    return index == std::u32string_view::npos ? std::nullopt : page.byte_of(plain[index]);
}

}  // namespace

std::uint8_t byte_in(const CodePage& page, const Glyph& glyph, Point place, Losses& losses) {
    if (const auto byte = exact_byte(page, glyph)) return *byte;
    const auto alike = look_alike(page, glyph);
    losses.add(alike ? fmt::format("lines outside {} become plain ones", page.name())
                     : fmt::format("glyphs outside {} become ?", page.name()),
               place, glyph.text());
    return alike.value_or('?');
}

std::uint8_t text_byte_in(const CodePage& page, const Glyph& glyph, Point place, Losses& losses) {
    const std::uint8_t byte = byte_in(page, glyph, place, losses);
    if (std::string_view("\t\n\r\x1A\x1B").find(static_cast<char>(byte)) == std::string_view::npos)
        return byte;
    losses.add(
        fmt::format("glyphs whose {} bytes are controls become ?; xb can hold them", page.name()),
        place, glyph.text());
    return '?';
}

}  // namespace hanji
