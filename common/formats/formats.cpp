#include "common/formats/formats.hpp"

#include <array>

#include <fmt/ranges.h>

#include "common/formats/terminal_text.hpp"
#include "common/raster/typeface.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji {
namespace {

// clang-format off
constexpr auto formats = std::to_array<Format>({
    {.name = "txt", .extensions = " txt text ", .write = write_txt, .read = read_terminal_text,
     .medium = Medium::text, .abilities = Format::ascii},
    {.name = "md", .extensions = " md markdown ", .write = write_markdown,
     .medium = Medium::text, .abilities = Format::ascii},
    {.name = "ansi", .extensions = " ansi ", .write = write_ansi, .read = read_terminal_text,
     .medium = Medium::text},
    {.name = "ans", .extensions = " ans asc nfo diz ice ", .write = write_ans, .read = read_ans,
     .credits = Credits::sauce, .font = FontSupport::named},
    {.name = "xb", .extensions = " xb xbin ", .write = write_xbin, .read = read_xbin,
     .recognise = is_xbin, .credits = Credits::sauce, .font = FontSupport::embedded},
    {.name = "bin", .extensions = " bin ", .write = write_bin, .read = read_bin,
     .recognise = is_bin, .credits = Credits::sauce, .font = FontSupport::named},
    {.name = "dur", .extensions = " dur ", .write = write_durdraw, .read = read_durdraw,
     .recognise = is_durdraw, .credits = Credits::text, .has_frames = true},
    {.name = "xp", .extensions = " xp ", .write = write_rexpaint, .read = read_rexpaint,
     .recognise = is_rexpaint, .has_layers = true},
    {.name = "pcb", .extensions = " pcb ", .read = read_pcboard, .saved_as = "ans"},
    {.name = "avt", .extensions = " avt ", .read = read_avatar, .saved_as = "ans"},
    {.name = "tnd", .extensions = " tnd ", .read = read_tundra, .recognise = is_tundra,
     .saved_as = "ans"},
    {.name = "adf", .extensions = " adf ", .read = read_artworx, .saved_as = "xb"},
    {.name = "idf", .extensions = " idf ", .read = read_ice_draw, .recognise = is_ice_draw,
     .saved_as = "xb"},
    {.name = "html", .extensions = " html htm ", .write = write_html, .credits = Credits::text,
     .abilities = Format::transparency | Format::title | Format::auto_theme},
    {.name = "svg", .extensions = " svg ", .write = write_svg, .credits = Credits::text,
     .abilities = Format::vector | Format::transparency | Format::title | Format::auto_theme},
    {.name = "png", .extensions = " png ", .write = write_png, .read = read_png,
     .recognise = is_png, .credits = Credits::text, .font = FontSupport::drawn,
     .medium = Medium::pixels, .abilities = Format::vector | Format::transparency | Format::title,
     .saved_as = "ansi"},
    {.name = "bmp", .extensions = " bmp ", .write = write_bmp, .font = FontSupport::drawn,
     .medium = Medium::pixels, .abilities = Format::vector},
    {.name = "gif", .extensions = " gif ", .write = write_gif, .font = FontSupport::drawn,
     .medium = Medium::pixels, .has_frames = true},
    {.name = "mermaid", .extensions = " mmd mermaid ", .write = write_mermaid, .read = read_mermaid,
     .medium = Medium::graph, .saved_as = "txt"},
    {.name = "dot", .extensions = " dot gv ", .write = write_dot, .read = read_dot,
     .medium = Medium::graph, .saved_as = "txt"},
});
// clang-format on

/// As "svg, png and bmp".
std::string formats_with(Format::Ability ability) {
    std::vector<std::string_view> names;
    for (const Format& format : formats) {
        if (format.has(ability)) names.push_back(format.name);
    }
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

/// Unlike ==, it compares what the settings mean, since different ones can mean the same.
bool is_same(const Artwork& a, const Artwork& b) {
    return a.structure() == b.structure() && a.properties() == b.properties() &&
           have_same_cells(a, b);
}

bool keeps_font(const Format& format, const Picture& picture, const WriteSettings& settings) {
    const Properties& properties = picture.properties();
    switch (format.font) {
        case FontSupport::named:
            return !properties.font || properties.font == font_named(properties.font_name);
        case FontSupport::embedded: return properties.font || font_named(properties.font_name);
        case FontSupport::drawn:
            return !settings.vector && (properties.font || font_named(properties.font_name));
        default: return false;
    }
}

void note_lost_properties(const Format& format, const Picture& picture,
                          const WriteSettings& settings, Losses& losses) {
    const Properties& properties = picture.properties();
    const bool keeps_record = settings.in_place && picture.original && picture.original->sauce;
    const bool has_sauce =
        format.credits == Credits::sauce || (keeps_record && format.medium == Medium::text);
    const bool keeps_name = has_sauce && format.font == FontSupport::none && !properties.font;
    if (!keeps_name && !keeps_font(format, picture, settings)) note_lost_font(picture, losses);
    if (settings.in_place && properties.palette && format.font != FontSupport::embedded)
        losses.add(fmt::format("{} has no place for the palette", format.name));
    if (has_sauce) return;
    if (const std::string credits = credits_of(properties);
        format.credits == Credits::none && !credits.empty())
        losses.add(fmt::format("{} has no place for the credits: {}", format.name, credits));
    if (std::ranges::any_of(properties.comments, [](const auto& line) { return !line.empty(); }))
        losses.add("its comments are left out");
}

/// An export is meant to be flat, but a file that is saved should give its layers back.
void note_unsaved_layers(const Format& format, const Picture& picture, Losses& losses) {
    for (const Layer& layer : picture.artwork.structure().layers) {
        if (layer.is_reference || (layer.is_hidden && !format.has_layers)) {
            losses.add(fmt::format("the {} layer {} is left out",
                                   layer.is_reference ? "reference" : "hidden",
                                   quoted_excerpt(layer.name)));
        }
    }
    if (!format.has_layers) note_lost_layers(picture, losses);
}

}  // namespace

std::span<const Format> format_table() {
    return formats;
}

const Format* format_named(std::string_view name) {
    const auto* found = std::ranges::find(formats, ascii_lower(name), &Format::name);
    return found != formats.end() ? found : nullptr;
}

std::string extension_of(const std::filesystem::path& path) {
    return ascii_lower(path.extension().native()).erase(0, 1);
}

const Format* format_of_extension(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension.empty() || extension.find(' ') != std::string::npos) return nullptr;
    const auto* found = std::ranges::find_if(
        formats, [&](const Format& format) { return is_among(extension, format.extensions); });
    return found != formats.end() ? found : nullptr;
}

Result<> check_settings(std::string_view format, std::uint8_t abilities,
                        const WriteSettings& settings) {
    struct Need {
        std::string_view option;
        bool is_given;
        Format::Ability ability;
    };
    for (const Need& need : {Need{"--ascii", settings.ascii_only, Format::ascii},
                             Need{"--vector", settings.vector, Format::vector},
                             Need{"--transparent", settings.transparent, Format::transparency},
                             Need{"--title", !settings.title.empty(), Format::title},
                             Need{"--theme auto", settings.auto_theme, Format::auto_theme}}) {
        if (need.is_given && (abilities & need.ability) == 0)
            return fail("{} is for {}, not {}", need.option, formats_with(need.ability), format);
    }
    if (settings.title.size() > max_title_bytes)
        return fail("--title is longer than the limit of {} bytes", max_title_bytes);
    if (!is_printable(settings.title))
        return fail("--title must be UTF-8 without control characters");
    return {};
}

void note_lost_font(const Picture& picture, Losses& losses) {
    const Properties& properties = picture.properties();
    const auto named = font_named(properties.font_name);
    if (properties.font && properties.font != named) {
        losses.add("its embedded font is not used, so glyphs show as those of its code page");
    } else if (named != font_named({})) {
        losses.add(fmt::format("its font {} is not used", quoted_excerpt(properties.font_name)));
    }
}

void note_lost_frames(const Picture& picture, Losses& losses) {
    if (const std::size_t count = picture.artwork.structure().frames.size(); count > 1) {
        losses.add(fmt::format(
            "of its {} frames, all but frame 1 are left out; --frame chooses another", count));
    }
}

void note_lost_layers(const Picture& picture, Losses& losses) {
    const auto count =
        std::ranges::count_if(picture.artwork.structure().layers, &Layer::is_exported);
    if (count > 1)
        losses.add(fmt::format("its {} layers become one, without what they cover", count));
}

Result<Picture> read_as(const Format& format, std::string_view bytes, const ReadSettings& settings,
                        Losses& losses) {
    HANJI_ASSIGN(Original original, format.read(bytes, settings, losses));
    original.format = format.name;
    original.bytes = bytes;
    original.settings = settings;
    HANJI_ASSIGN(Picture picture, picture_of(original.artwork));
    picture.original = std::make_shared<const Original>(std::move(original));
    return picture;
}

Result<std::string> write_picture(const Format& format, const Picture& picture,
                                  const WriteSettings& settings, Losses& losses) {
    if (format.write == nullptr)
        return fail("Hanji reads {} but does not write it; use {}", format.name, format.saved_as);
    if (const Original* original = picture.original_in(format.name);
        settings.in_place && original != nullptr && is_same(original->artwork, picture.artwork))
        return original->bytes;
    note_lost_properties(format, picture, settings, losses);
    if (!format.has_frames) note_lost_frames(picture, losses);
    if (settings.in_place) note_unsaved_layers(format, picture, losses);
    return format.write(picture, settings, losses);
}

}  // namespace hanji
