#include <ranges>

#include "client/bot/progress.hpp"
#include "client/cli/commands.hpp"
#include "client/replay/moments.hpp"
#include "client/report/cast.hpp"
#include "common/formats/formats.hpp"
#include "common/log/log_reader.hpp"
#include "common/omok/match.hpp"
#include "common/omok/psq.hpp"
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

Result<std::string> psq_of(Archive& archive, Seq seq) {
    HANJI_ASSIGN(const Moment moment, moment_at(archive, seq));
    const auto& match = moment.notes.match();
    if (!match) return fail("it holds no game of omok");
    if (std::ranges::count(match->moves, omok::pass) > 0) {
        fmt::print(stderr,
                   "hanji: a turn has passed, which is written as -1,-1; other programs may not "
                   "read it\n");
    }
    omok::GameRecord record{match->board().bounds().size()};
    for (const Point move : match->moves)
        record.moves.push_back(move == omok::pass ? std::nullopt : std::optional(move));
    return omok::write_psq(record, match->seats[match->black_seat].name,
                           match->seats[1 - match->black_seat].name);
}

struct RecordingFormat {
    std::string_view name;
    Result<std::string> (*write)(Archive&, Seq);
};

/// The formats that take more than a canvas.
constexpr auto recording_formats =
    std::to_array<RecordingFormat>({{"cast", cast_of}, {"psq", psq_of}});

Result<std::string> content_of(Archive& source, const ExportArguments& arguments) {
    ProgressArchive archive(source);
    HANJI_ASSIGN(const Seq seq, find_entry(archive, arguments.at));
    const std::filesystem::path output = arguments.output;
    const std::string wanted = arguments.format.empty() ? ascii_lower(output.extension().native())
                                                        : '.' + arguments.format;
    for (const RecordingFormat& format : recording_formats) {
        if (wanted != fmt::format(".{}", format.name)) continue;
        if (arguments.view) return fail("--view makes a picture, which {} is not", format.name);
        return format.write(archive, seq);
    }
    HANJI_ASSIGN(const Canvas canvas, picture_of(archive, seq, arguments.view));
    // Plain text would lose the tints.
    const Format* fallback =
        arguments.view && arguments.output == "-" ? *format_named("ansi") : &format_of_file(output);
    return format_named(arguments.format).value_or(fallback)->write(canvas);
}

}  // namespace

Result<std::string> parse_export_format(std::string_view text) {
    const std::string name = ascii_lower(text);
    const auto picture = format_named(name);
    if (picture || std::ranges::count(recording_formats, name, &RecordingFormat::name) > 0)
        return std::string(name);
    return fail("{}, {}", picture.error().message,
                fmt::join(recording_formats | std::views::transform(&RecordingFormat::name), ", "));
}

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
