#include "common/formats/formats.hpp"

#include <array>

#include "common/formats/terminal_text.hpp"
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
     .recognise = is_durdraw, .credits = Credits::text},
    {.name = "xp", .extensions = " xp ", .write = write_rexpaint, .read = read_rexpaint,
     .recognise = is_rexpaint},
    {.name = "html", .extensions = " html htm ", .write = write_html, .credits = Credits::text,
     .abilities = Format::transparency | Format::title | Format::auto_theme},
    {.name = "svg", .extensions = " svg ", .write = write_svg, .credits = Credits::text,
     .abilities = Format::vector | Format::transparency | Format::title | Format::auto_theme},
    {.name = "png", .extensions = " png ", .write = write_png, .read = read_png,
     .recognise = is_png, .credits = Credits::text, .medium = Medium::pixels,
     .abilities = Format::vector | Format::transparency | Format::title},
    {.name = "bmp", .extensions = " bmp ", .write = write_bmp, .medium = Medium::pixels,
     .abilities = Format::vector},
    {.name = "gif", .extensions = " gif ", .write = write_gif, .medium = Medium::pixels},
    {.name = "mermaid", .extensions = " mmd mermaid ", .write = write_mermaid, .read = read_mermaid,
     .medium = Medium::graph},
    {.name = "dot", .extensions = " dot gv ", .write = write_dot, .read = read_dot,
     .medium = Medium::graph},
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

}  // namespace

std::span<const Format> format_table() {
    return formats;
}

const Format* format_named(std::string_view name) {
    const auto* found = std::ranges::find(formats, ascii_lower(name), &Format::name);
    return found != formats.end() ? found : nullptr;
}

const Format* format_of_extension(const std::filesystem::path& path) {
    const std::string extension = ascii_lower(path.extension().native());
    if (extension.empty() || extension.find(' ') != std::string::npos) return nullptr;
    const auto* found = std::ranges::find_if(formats, [&](const Format& format) {
        return is_among(extension.substr(1), format.extensions);
    });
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
    const std::string name = picture.sauce ? picture.sauce->font_name : "";
    if (!picture.font.empty()) {
        losses.add("its embedded font is not used, so glyphs show as those of CP437");
    } else if (!name.empty() && name != "IBM VGA" && name != "IBM VGA 437") {
        losses.add(fmt::format("its font {} is not used", quoted_excerpt(name)));
    }
}

Result<std::string> write_picture(const Format& format, const Picture& picture,
                                  const WriteSettings& settings, Losses& losses) {
    const bool keeps_font =
        format.font == (picture.font.empty() ? FontSupport::named : FontSupport::embedded);
    if (!settings.in_place && !keeps_font) note_lost_font(picture, losses);
    if (const std::string credits = picture.sauce ? picture.sauce->credits() : "";
        !settings.in_place && format.credits == Credits::none && !credits.empty()) {
        losses.add(fmt::format("{} has no place for the credits: {}", format.name, credits));
    }
    const bool has_sauce =
        format.credits == Credits::sauce || (settings.in_place && format.medium == Medium::text);
    if (picture.sauce && !has_sauce &&
        std::ranges::any_of(picture.sauce->comments,
                            [](const auto& line) { return !line.empty(); })) {
        losses.add("the comments of its SAUCE are left out");
    }
    return format.write(picture, settings, losses);
}

}  // namespace hanji
