#include "client/report/export_options.hpp"

#include "client/replay/moments.hpp"
#include "common/raster/renderer.hpp"
#include "common/usage/room_values.hpp"
#include "common/usage/values.hpp"

namespace hanji {
namespace {

void add_theme(Usage& usage, WriteSettings& writing) {
    OneOf<std::size_t> themes{{theme_names.begin(), theme_names.end()}};
    themes.words.emplace_back("auto");
    const auto take = [themes, &writing](const std::string& name) {
        return themes(name).map([&](std::size_t index) {
            writing.auto_theme = index == theme_names.size();
            if (!writing.auto_theme) writing.theme = static_cast<Theme>(index);
        });
    };
    usage.options.push_back({.names = "--theme",
                             .placeholder = "T",
                             .summary = "The colours of an image or page: dark, light, vga or auto",
                             .take = take,
                             .choices = themes.words});
}

}  // namespace

void add_export_options(Usage& usage, ExportOptions& options, std::string format_summary) {
    ExportSettings& settings = options.settings;
    usage.add("--format", "F", settings.format, OneOf<std::string>{export_formats()},
              std::move(format_summary));
    usage.add("--at", "SEQ", options.at, "The canvas after this entry or mark");
    usage.add("--region", "X1,Y1,X2,Y2", settings.region, parse_region,
              "Only the cells between these corners");
    usage.add("--frame", "N", settings.frame, Between{1, 1'000'000}, "Only this frame");
    usage.add("--layer", "NAME", settings.layer, "Only this layer, even if it is hidden");
    usage.add_flag("--trim", settings.trim, "Cut off blank margins");
    usage.add("--view", "blame|heat", settings.view, OneOf<StatsView::Kind>{{"blame", "heat"}},
              "Tint cells by author, or by changes");
    usage
        .add_flag("--time-lapse", settings.time_lapse,
                  "For gif and cast: the making-of, not the animation")
        .excludes = {"--frame", "--layer", "--view"};
    usage.add_flag("--ascii", settings.writing.ascii_only, "Nothing but ASCII, for txt and md");
    usage.add_flag("--vector", settings.writing.vector,
                   "Draw lines and heads as strokes, for svg, png and bmp");
    usage.add_flag("--transparent", settings.writing.transparent,
                   "Leave out the background, for svg, png and html");
    usage.add("--title", "TEXT", settings.writing.title,
              "For svg, png and html; by default the credits or the name");
    usage.add("--scale", "N", settings.writing.scale, Between{1, max_image_scale},
              "Enlarge an image; a cell has 8x16 pixels at 1");
    add_theme(usage, settings.writing);
}

std::string_view format_for_stdout(const ExportSettings& settings) {
    // Plain text would lose the tints.
    return settings.view ? "ansi" : "txt";
}

Result<std::string> export_room(Archive& archive, const ExportOptions& options, Losses& losses) {
    HANJI_ASSIGN(const Seq seq, find_entry(archive, options.at));
    return export_room(archive, seq, options.settings, losses);
}

}  // namespace hanji
