#pragma once

#include <filesystem>
#include <span>

#include "common/formats/codecs.hpp"

namespace hanji {

/// How a format holds a picture's title and author. Only SAUCE has comments too.
enum class Credits : std::uint8_t { none, text, sauce };

/// Whether a format holds the name of a font, holds its glyphs, or is drawn with them.
enum class FontSupport : std::uint8_t { none, named, embedded, drawn };

/// What a format's file is made of.
enum class Medium : std::uint8_t {
    cells,   ///< A grid that has a size.
    text,    ///< Lines, with no size of their own. Saved in place, it keeps any SAUCE that it had.
    pixels,  ///< Reading it gives half blocks, which cannot give the image back.
    graph,   ///< Reading it lays it out, and the cells cannot give its source back.
};

/// A row of the table of file formats.
struct Format {
    /// The write settings that only some formats honour.
    enum Ability : std::uint8_t {
        ascii = 1,
        vector = 2,
        transparency = 4,
        title = 8,
        auto_theme = 16,
    };

    /// As in `--format`.
    std::string_view name;
    /// Each between spaces, in lower case.
    std::string_view extensions;
    /// Null if it is only read.
    PictureWriter* write = nullptr;
    /// Null if it is only written.
    PictureReader* read = nullptr;
    /// Null if its files have no signature to know them by.
    Recogniser* recognise = nullptr;
    Credits credits = Credits::none;
    FontSupport font = FontSupport::none;
    Medium medium = Medium::cells;
    std::uint8_t abilities = 0;
    bool has_layers = false;
    bool has_frames = false;
    /// If its files cannot be saved in place, the format of the file beside them that is.
    std::string_view saved_as;

    bool has(Ability ability) const { return (abilities & ability) != 0; }
    /// Whether it is drawn up to its edges, with no page or terminal around it.
    bool is_image() const { return medium == Medium::pixels || has(vector); }
};

std::span<const Format> format_table();
/// In any letter case. Null if there is none.
const Format* format_named(std::string_view name);
/// In lower case, without its dot. Empty if the path has none.
std::string extension_of(const std::filesystem::path& path);
/// The format that the extension names, or null.
const Format* format_of_extension(const std::filesystem::path& path);

/// Goes by the settings, then by the content, then by the name. The result can be read.
Result<const Format*> detect_format(std::string_view bytes, const std::filesystem::path& name,
                                    const ReadSettings& settings);

/// Mermaid or DOT, if the text begins as one of them, and otherwise null.
const Format* graph_format_of(std::string_view bytes);

/// Fails if the settings ask for more than these abilities, and names the formats that have it.
Result<> check_settings(std::string_view format, std::uint8_t abilities,
                        const WriteSettings& settings);

/// The format must be one that is read.
Result<Picture> read_as(const Format& format, std::string_view bytes, const ReadSettings& settings,
                        Losses& losses);

/// Writes the picture, and notes the credits, font, layers and frames that the format leaves
/// behind. In place, a picture that has not changed gets the bytes of its file.
Result<std::string> write_picture(const Format& format, const Picture& picture,
                                  const WriteSettings& settings, Losses& losses);

/// Notes that the picture is shown without the font that it brings or asks for, if it does.
void note_lost_font(const Picture& picture, Losses& losses);
/// Notes that only its first frame is taken, if it has several.
void note_lost_frames(const Picture& picture, Losses& losses);
/// Notes that its layers are flattened, if it has several.
void note_lost_layers(const Picture& picture, Losses& losses);

}  // namespace hanji
