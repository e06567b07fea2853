#include <fmt/ranges.h>
#include <unistd.h>

#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/cli/target.hpp"
#include "client/report/export_options.hpp"
#include "client/report/progress.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

struct ExportArguments : ExportOptions {
    Target source;
    std::string output = "-";
    ReadSettings reading;
};

Result<Target> parse_source(std::string_view text) {
    return text == "-" ? Target{fs::path(text)} : parse_target(text);
}

/// The room's or file's name without its folder and extension. Stdin goes by the output's name.
std::string name_of(const ExportArguments& arguments) {
    if (const auto* address = std::get_if<Address>(&arguments.source.place)) return address->room;
    const auto* path = std::get_if<fs::path>(&arguments.source.place);
    const fs::path file = path != nullptr && *path != "-" ? *path : fs::path(arguments.output);
    return file == "-" ? "" : file.stem().string();
}

Result<std::string> from_picture(const fs::path& path, const ExportArguments& arguments,
                                 Losses& losses) {
    HANJI_ASSIGN(PictureFile file, read_picture({path, arguments.source.part, arguments.reading}));
    if (!arguments.at.empty() || arguments.settings.view)
        return fail("{}: --at and --view need a room; a picture has no history", file.name());
    warn_of(file.losses, file.name());
    return at_place(file.name(),
                    export_picture(std::move(file.picture), arguments.settings, losses));
}

Result<std::string> from_room(const ExportArguments& arguments, Losses& losses) {
    HANJI_ASSIGN(const auto source, open_log(arguments.source.place));
    ProgressArchive archive(*source);
    return at_place(describe(arguments.source.place), export_room(archive, arguments, losses));
}

Result<> export_file(const ExportArguments& given) {
    ExportArguments arguments = given;
    arguments.settings.writing.name = name_of(arguments);
    arguments.reading.in_ascii = arguments.settings.writing.ascii_only;
    const bool to_stdout = arguments.output == "-";
    std::string& format = arguments.settings.format;
    if (format.empty())
        format =
            to_stdout ? format_for_stdout(arguments.settings) : export_format_of(arguments.output);

    const auto* path = std::get_if<fs::path>(&arguments.source.place);
    const std::string output_name = to_stdout ? "stdout" : display_name(arguments.output);
    if (std::error_code error; path != nullptr && fs::equivalent(*path, arguments.output, error))
        return fail("{}: the picture would replace its own source", output_name);
    if (!to_stdout && is_room_file(arguments.output))
        return fail("{}: that is a room's name; hanji import puts a picture in a room",
                    output_name);

    Losses losses;
    if (given.settings.format.empty() && format == "txt" &&
        fs::path(arguments.output).has_extension() &&
        format_of_extension(arguments.output) == nullptr) {
        losses.remark("no format has this extension, so it is plain text");
    }
    HANJI_ASSIGN(const std::string content, arguments.source.file() != nullptr
                                                ? from_picture(*path, arguments, losses)
                                                : from_room(arguments, losses));
    if (to_stdout && ::isatty(STDOUT_FILENO) != 0 && !is_utf8(content))
        return fail("{} is not for a terminal; write it to a file with -o", format);
    warn_of(losses, output_name);
    return write_file(arguments.output, content);
}

}  // namespace

Usage export_command() {
    Usage usage{"export",
                "Write a room or a picture in another format",
                {"hanji export plan.hanji --ascii", "hanji export plan.hanji --at 40 -o then.svg",
                 "hanji export plan.hanji --vector --trim -o plan.svg",
                 "hanji export logo.ans -o logo.png --scale 2", "hanji export flow.mmd --width 80",
                 "hanji export plan.hanji --format mermaid"},
                {fmt::format("Formats: {}.", fmt::join(export_formats(), ", "))}};
    auto& arguments = usage.runs(export_file);
    usage
        .add("SOURCE", "", arguments.source, parse_source,
             "A room, a picture, a graph, FILE:LINE, or - for stdin")
        .is_required = true;
    usage.add("-o,--output", "FILE", arguments.output, "Where to write; stdout by default");
    add_export_options(usage, arguments, "By default, the extension of -o, or else txt");
    // An export has a --frame of its own, which is for rooms too.
    add_read_settings(usage, arguments.reading, /*with_frame=*/false);
    return usage;
}

}  // namespace hanji::cli
