#include "common/text/code_page.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

// ICU maps the first 32 to control characters, so it cannot do this job.
constexpr std::u32string_view pc_characters =
    U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    U" !\"#$%&'()*+,-./0123456789:;<=>?"
    U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
    U"`abcdefghijklmnopqrstuvwxyz{|}~⌂"
    U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
static_assert(pc_characters.size() == 256);

constexpr std::size_t upper_half = 128;
constexpr char32_t private_use = 0xF000;

/// Nothing if no cell can show it.
std::optional<char32_t> character_of(UConverter* converter, char byte) {
    constexpr char32_t soft_hyphen = 0xAD;
    UErrorCode status = U_ZERO_ERROR;
    const char* next = &byte;
    ucnv_reset(converter);
    const auto code = static_cast<char32_t>(ucnv_getNextUChar(converter, &next, next + 1, &status));
    if (U_FAILURE(status) != 0 || code == replacement_character) return std::nullopt;
    // Terminals disagree about a soft hyphen, and a text mode always shows it.
    if (code == soft_hyphen) return U'‐';
    if (is_control(code) || grapheme_width(to_utf8(code)) != 1) return std::nullopt;
    return code;
}

}  // namespace

CodePage::CodePage() : characters_(pc_characters) {}

const CodePage& CodePage::cp437() {
    static const CodePage page;
    return page;
}

std::optional<CodePage> CodePage::numbered(int number) {
    if (number == ibm_pc) return cp437();
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(
        ucnv_open(fmt::format("ibm-{}", number).c_str(), &status));
    if (U_FAILURE(status) != 0 || ucnv_getMaxCharSize(converter.getAlias()) != 1)
        return std::nullopt;

    CodePage page;
    page.number_ = number;
    std::u32string& characters = page.characters_;
    characters.resize(upper_half);
    for (char32_t byte = upper_half; byte < pc_characters.size(); ++byte) {
        const auto code = character_of(converter.getAlias(), static_cast<char>(byte));
        const std::size_t twin = code ? characters.find(*code) : std::u32string::npos;
        // Many pages have ¶ and § a second time. The control byte gives way to the usual one.
        if (twin > 0 && twin < ' ') characters[twin] = visible_null + static_cast<char32_t>(twin);
        const bool is_free = code && characters.find(*code) == std::u32string::npos;
        characters += is_free ? *code : private_use + byte;
    }
    return page;
}

std::string CodePage::name() const {
    return number_ == latin1 ? "Latin-1" : fmt::format("CP{}", number_);
}

std::optional<std::uint8_t> CodePage::byte_of(char32_t character) const {
    if (character == ' ') return blank_;
    if (character > ' ' && character <= '~') return static_cast<std::uint8_t>(character);
    if (character == visible_null) return 0;
    if (character == visible_space) return ' ';
    // From the end, where the blocks are.
    const std::size_t index = characters_.rfind(character);
    if (index == std::u32string::npos) return std::nullopt;
    return static_cast<std::uint8_t>(index);
}

}  // namespace hanji
