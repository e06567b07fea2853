#include "client/bot/progress.hpp"
#include "client/cli/commands.hpp"
#include "client/replay/moments.hpp"
#include "client/report/cast.hpp"
#include "common/formats/formats.hpp"
#include "common/log/log_reader.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

Result<Canvas> picture_of(Archive& archive, Seq seq, std::optional<SurveyView::Kind> view) {
    if (!view) return canvas_at(archive, seq);
    Survey survey;
    HANJI_TRY(survey.extend(archive, seq));
    return SurveyView(survey, *view).picture();
}

Result<std::string> cast_of(Archive& archive, Seq seq) {
    HANJI_ASSIGN(const Size size, largest_size(archive, seq));
    const Rect area = Rect::of(size) & Rect::of(max_cast_size);
    if (area.size() != size)
        fmt::print(stderr, "hanji: the cast shows only the top left {}x{}\n", area.width(),
                   area.height());
    return write_cast(archive, seq, area);
}

Result<std::string> content_of(Archive& source, const ExportArguments& arguments) {
    ProgressArchive archive(source);
    HANJI_ASSIGN(const Seq seq, find_entry(archive, arguments.at));
    const std::filesystem::path output = arguments.output;
    if (arguments.format == "cast" ||
        (arguments.format.empty() && ascii_lower(output.extension().native()) == ".cast")) {
        if (arguments.view) return fail("--view makes a picture, not a cast");
        return cast_of(archive, seq);
    }
    HANJI_ASSIGN(const Canvas canvas, picture_of(archive, seq, arguments.view));
    // Plain text would lose the tints.
    const Format* fallback =
        arguments.view && arguments.output == "-" ? *format_named("ansi") : &format_of_file(output);
    return format_named(arguments.format).value_or(fallback)->write(canvas);
}

}  // namespace

Result<> export_room(const ExportArguments& arguments) {
    HANJI_ASSIGN(const auto archive, open_archive(arguments.room));
    const auto* source = std::get_if<std::filesystem::path>(&arguments.room);
    if (std::error_code error;
        source != nullptr && std::filesystem::equivalent(*source, arguments.output, error)) {
        return fail("{}: the picture would replace the room itself", display_name(*source));
    }
    HANJI_ASSIGN(const std::string content,
                 at_place(describe(arguments.room), content_of(*archive, arguments)));
    return write_file(arguments.output, content);
}

}  // namespace hanji::cli
