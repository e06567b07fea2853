#include "common/formats/formats.hpp"

#include <array>

#include "common/formats/terminal_text.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr auto formats = std::to_array<Format>({
    {"txt", " txt text ", write_txt, read_terminal_text},
    {"md", " md markdown ", write_markdown},
    {"ansi", " ansi ", write_ansi, read_terminal_text},
    {"ans", " ans asc nfo diz ice ", write_ans, read_ans, nullptr, Credits::sauce},
    {"xb", " xb xbin ", write_xbin, read_xbin, is_xbin, Credits::sauce},
    {"bin", " bin ", write_bin, read_bin, is_bin, Credits::sauce},
    {"dur", " dur ", write_durdraw, read_durdraw, is_durdraw, Credits::text},
    {"xp", " xp ", write_rexpaint, read_rexpaint, is_rexpaint},
    {"html", " html htm ", write_html, nullptr, nullptr, Credits::text},
    {"svg", " svg ", write_svg, nullptr, nullptr, Credits::text},
    {"png", " png ", write_png, read_png, is_png},
    {"bmp", " bmp ", write_bmp},
    {"gif", " gif ", write_gif},
});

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
    const std::string wanted = fmt::format(" {} ", extension.substr(1));
    const auto* found = std::ranges::find_if(formats, [&](const Format& format) {
        return format.extensions.find(wanted) != std::string_view::npos;
    });
    return found != formats.end() ? found : nullptr;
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
    const bool names_font = format.write == write_ans || format.write == write_bin;
    const bool keeps_font = picture.font.empty() ? names_font : format.write == write_xbin;
    if (!settings.in_place && !keeps_font) note_lost_font(picture, losses);
    if (const std::string credits = picture.sauce ? picture.sauce->credits() : "";
        !settings.in_place && format.credits == Credits::none && !credits.empty()) {
        losses.add(fmt::format("{} has no place for the credits: {}", format.name, credits));
    }
    const bool has_sauce = format.credits == Credits::sauce ||
                           (settings.in_place && format.read == read_terminal_text);
    if (picture.sauce && !has_sauce &&
        std::ranges::any_of(picture.sauce->comments,
                            [](const auto& line) { return !line.empty(); })) {
        losses.add("the comments of its SAUCE are left out");
    }
    return format.write(picture, settings, losses);
}

}  // namespace hanji
