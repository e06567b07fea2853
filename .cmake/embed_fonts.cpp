// embed_fonts OUTPUT writes the source of hanji::named_fonts().
//
// libansilove has the fonts that SAUCE names, but only draws with them, and loading it takes over
// fifty libraries. So the build has it draw every glyph once, and keeps the pixels.

#include <array>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include <ansilove.h>
#include <fmt/os.h>
#include <png.h>

namespace {

constexpr int glyph_count = 256;
constexpr int glyph_width = 8;

struct Font {
    const char* name;
    std::uint8_t number;
};

constexpr auto fonts = std::to_array<Font>({
    {"IBM VGA", ANSILOVE_FONT_CP437},
    {"IBM VGA50", ANSILOVE_FONT_CP437_80x50},
    {"Amiga Topaz 1", ANSILOVE_FONT_TOPAZ500},
    {"Amiga Topaz 1+", ANSILOVE_FONT_TOPAZ500_PLUS},
    {"Amiga Topaz 2", ANSILOVE_FONT_TOPAZ},
    {"Amiga Topaz 2+", ANSILOVE_FONT_TOPAZ_PLUS},
    {"Amiga MicroKnight", ANSILOVE_FONT_MICROKNIGHT},
    {"Amiga MicroKnight+", ANSILOVE_FONT_MICROKNIGHT_PLUS},
    {"Amiga mOsOul", ANSILOVE_FONT_MOSOUL},
    {"Amiga P0T-NOoDLE", ANSILOVE_FONT_POT_NOODLE},
    {"IBM VGA 737", ANSILOVE_FONT_CP737},
    {"IBM VGA 775", ANSILOVE_FONT_CP775},
    {"IBM VGA 850", ANSILOVE_FONT_CP850},
    {"IBM VGA 852", ANSILOVE_FONT_CP852},
    {"IBM VGA 855", ANSILOVE_FONT_CP855},
    {"IBM VGA 857", ANSILOVE_FONT_CP857},
    {"IBM VGA 860", ANSILOVE_FONT_CP860},
    {"IBM VGA 861", ANSILOVE_FONT_CP861},
    {"IBM VGA 862", ANSILOVE_FONT_CP862},
    {"IBM VGA 863", ANSILOVE_FONT_CP863},
    {"IBM VGA 865", ANSILOVE_FONT_CP865},
    {"IBM VGA 866", ANSILOVE_FONT_CP866},
    {"IBM VGA 869", ANSILOVE_FONT_CP869},
});

/// The grey pixels of all glyphs, each below the one before.
std::vector<png_byte> draw_sheet(const Font& font) {
    constexpr std::uint8_t white_on_black = 0x0F;
    std::vector<std::uint8_t> memory;
    for (int glyph = 0; glyph < glyph_count; ++glyph)
        memory.insert(memory.end(), {static_cast<std::uint8_t>(glyph), white_on_black});

    ansilove_ctx context{};
    ansilove_options options{};
    ansilove_init(&context, &options);
    context.buffer = memory.data();
    context.length = memory.size();
    options.font = font.number;
    options.columns = 1;
    options.bits = glyph_width;
    if (ansilove_binary(&context, &options) != 0)
        throw std::runtime_error(ansilove_error(&context));

    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, context.png.buffer, context.png.length) == 0 ||
        png.width != glyph_width || png.height % glyph_count != 0)
        throw std::runtime_error(fmt::format("{} has come out in the wrong shape", font.name));
    png.format = PNG_FORMAT_GRAY;
    std::vector<png_byte> pixels(PNG_IMAGE_SIZE(png));
    if (png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) == 0)
        throw std::runtime_error(png.message);
    // It would take the buffer for a mapped file.
    context.buffer = nullptr;
    ansilove_clean(&context);
    return pixels;
}

/// A byte for each row of pixels, as the inside of a string literal.
std::string literal_of(const std::vector<png_byte>& pixels) {
    std::string literal;
    for (std::size_t row = 0; row < pixels.size(); row += glyph_width) {
        int bits = 0;
        for (int x = 0; x < glyph_width; ++x) bits = bits << 1 | (pixels[row + x] != 0 ? 1 : 0);
        literal += fmt::format("\\x{:02x}", bits);
    }
    return literal;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 2) throw std::runtime_error("name the file to write");
    std::string rows;
    for (const Font& font : fonts)
        rows +=
            fmt::format("        {{\"{}\", \"{}\"sv}},\n", font.name, literal_of(draw_sheet(font)));
    fmt::output_file(arguments[1])
        .print(
            "#include \"common/raster/named_fonts.hpp\"\n\n"
            "std::span<const hanji::NamedFont> hanji::named_fonts() {{\n"
            "    using namespace std::string_view_literals;\n"
            "    static constexpr NamedFont fonts[] = {{\n{}    }};\n"
            "    return fonts;\n}}\n",
            rows);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "embed_fonts: %s\n", error.what());
    return 1;
}
