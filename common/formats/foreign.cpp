#include "common/formats/foreign.hpp"

#include "common/formats/formats.hpp"
#include "common/text/word_list.hpp"

namespace hanji {
namespace {

using namespace std::string_view_literals;

/// A binary file that starts with `signature`, or has one of `extensions`.
struct Foreign {
    std::string_view name;
    std::string_view signature;
    std::string_view extensions;
};

constexpr auto binary_formats = std::to_array<Foreign>({
    {"JPEG", "\xFF\xD8\xFF"},
    {"GIF", "GIF8"},
    {"WebP or another RIFF file", "RIFF"},
    {"TIFF", "II*\0"sv},
    {"TIFF", "MM\0*"sv},
    {"Amiga IFF", "FORM\0"sv},
    {"an Amiga disk", "DOS\0"sv},
    {"PDF", "%PDF-"},
    {"ZIP", "PK\3\4"},
    {"a TheDraw font", "\x13TheDraw FONTS"},
    {"BMP", "", " bmp "},
    {"PETSCII", "", " seq pet "},
    {"ATASCII", "", " ata "},
    {"mIRC", "", " irc mirc "},
    {"Synchronet's Ctrl-A codes", "\1n", " msg "},
    {"Synchronet's Ctrl-A codes", "\1N"},
});

/// Icy Draw keeps its cells in the text chunks of a PNG, whose pixels are only a preview.
bool is_icy_draw(std::string_view bytes, std::string_view extension) {
    return is_png(bytes) &&
           (extension == "icy" || bytes.find("zTXtICED\0"sv) != std::string_view::npos ||
            bytes.find("tEXtICED\0"sv) != std::string_view::npos);
}

bool is_ripscrip(std::string_view bytes, std::string_view extension) {
    // A scene starts by resetting or laying out its windows.
    if (bytes.starts_with("!|*") || bytes.starts_with("!|1K|*")) return true;
    return extension == "rip" && bytes.find("!|") != std::string_view::npos;
}

std::string_view kind_in(const Sauce& sauce) {
    if (sauce.is(Sauce::ripscrip)) return "RIPscrip";
    if (sauce.font_name.starts_with("C64 PETSCII")) return "PETSCII";
    if (sauce.font_name.starts_with("Atari ATASCII")) return "ATASCII";
    switch (sauce.data) {
        case Sauce::Data::bitmap: return "an image or a film, by its SAUCE";
        case Sauce::Data::vector: return "a vector drawing, by its SAUCE";
        case Sauce::Data::audio: return "music, by its SAUCE";
        case Sauce::Data::archive: return "an archive, by its SAUCE";
        case Sauce::Data::executable: return "a program, by its SAUCE";
        default: return {};
    }
}

}  // namespace

bool is_binary(std::string_view bytes) {
    const auto is_odd = [](unsigned char byte) {
        return byte < ' ' &&
               "\b\t\n\f\r\x1A\x1B"sv.find(static_cast<char>(byte)) == std::string_view::npos;
    };
    const auto unicode = recognise_unicode(bytes);
    return (!unicode || unicode == Encoding::utf8) && std::ranges::any_of(bytes, is_odd);
}

std::string_view foreign_format_of(std::string_view bytes, const std::filesystem::path& name) {
    const std::string extension = extension_of(name);
    if (is_icy_draw(bytes, extension)) return "Icy Draw";
    if (is_png(bytes) || is_xbin(bytes) || is_bin(bytes) || extension == "bin") return {};
    if (is_ripscrip(bytes, extension)) return "RIPscrip";
    const auto sauce = take_sauce(bytes);
    for (const Foreign& format : binary_formats) {
        const bool is_marked = !format.signature.empty() && bytes.starts_with(format.signature);
        const bool is_named = !extension.empty() && is_among(extension, format.extensions);
        if ((is_marked || is_named) && is_binary(bytes)) return format.name;
    }
    return sauce ? kind_in(*sauce) : "";
}

}  // namespace hanji
