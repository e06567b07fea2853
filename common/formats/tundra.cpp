// TundraDraw's .tnd: a stream of characters in true colour.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/viewer.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

constexpr std::string_view tundra_signature = "\x18TUNDRA24";

/// Any other byte is a character. The colour codes are followed by one, and then by the colours.
enum TundraCode : std::uint8_t { set_position = 1, set_ink = 2, set_paper = 4, set_both = 6 };

Result<std::uint32_t> take_big_endian(std::string_view& bytes, std::string_view part) {
    HANJI_ASSIGN(const std::string_view taken, take_bytes(bytes, 4, part));
    return little_endian(std::string(taken.rbegin(), taken.rend()));
}

Result<> take_position(std::string_view& bytes, int width, Teletype& teletype) {
    HANJI_ASSIGN(const std::uint32_t row, take_big_endian(bytes, "a position"));
    HANJI_ASSIGN(const std::uint32_t column, take_big_endian(bytes, "a position"));
    if (std::cmp_greater(column, width) || row >= max_canvas_side) {
        return fail("it goes to column {} of row {}, outside a picture of {} columns; try --width",
                    column + std::int64_t{1}, row + std::int64_t{1}, width);
    }
    teletype.move_to({static_cast<int>(column), static_cast<int>(row)});
    return {};
}

/// Takes what follows `code`, changes the pen as it says, and returns the character.
Result<std::uint8_t> take_character(std::uint8_t code, std::string_view& bytes, Style& pen) {
    if (code != set_ink && code != set_paper && code != set_both) return code;
    HANJI_ASSIGN(const std::string_view character, take_bytes(bytes, 1, "a character"));
    for (const auto& [bit, colour] :
         {std::pair{set_ink, &pen.foreground}, {set_paper, &pen.background}}) {
        if ((code & bit) == 0) continue;
        HANJI_ASSIGN(const std::uint32_t hex, take_big_endian(bytes, "a colour"));
        *colour = Colour(Rgb::from_hex(hex));
    }
    return byte_at(character, 0);
}

}  // namespace

bool is_tundra(std::string_view bytes) {
    return bytes.starts_with(tundra_signature);
}

Result<Original> read_tundra(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    Original original{.sauce = take_sauce(bytes)};
    if (!is_tundra(bytes)) return fail("it does not start as a TundraDraw file does");
    bytes.remove_prefix(tundra_signature.size());
    const int width = given_width(original.sauce, settings).value_or(Viewer::usual_width);
    HANJI_TRY(canvas_size(width, 1));
    const Properties properties = classic_properties(original.sauce, settings);
    const CodePage page = code_page_of(properties);

    Teletype teletype(width, losses);
    Style pen{Colour(Rgb{}), Colour(Rgb{})};
    while (!bytes.empty() && (bytes.size() > 1 || bytes.front() != end_of_file_byte)) {
        const std::uint8_t code = byte_at(bytes, 0);
        bytes.remove_prefix(1);
        if (code == set_position) {
            HANJI_TRY(take_position(bytes, width, teletype));
            continue;
        }
        HANJI_ASSIGN(const std::uint8_t character, take_character(code, bytes, pen));
        const DosStyle style = dos_style_of(pen);
        HANJI_TRY(teletype.put_wrapped(
            Cell(Glyph(page[character]), style_from_dos(style.ink, style.paper))));
    }
    original.artwork = artwork_of(std::move(teletype).finish(), properties);
    return original;
}

}  // namespace hanji
