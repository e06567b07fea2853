#include "client/report/export.hpp"

#include "client/report/cast.hpp"
#include "client/report/time_lapse.hpp"
#include "common/canvas/find.hpp"
#include "common/formats/formats.hpp"
#include "common/log/log_reader.hpp"
#include "common/omok/reports.hpp"

namespace hanji {
namespace {

/// The part of a canvas of this size that the settings choose.
Result<Rect> chosen_area(Size size, const ExportSettings& settings, Losses& losses) {
    const Rect area = settings.region.value_or(Rect::of(size)) & Rect::of(size);
    if (area.empty())
        return fail("the region is outside the {}x{} canvas", size.width, size.height);
    losses.set_origin(area.origin());
    return area;
}

/// The part of `area` that is not blank. Of a blank area one cell is left, as no picture has less.
Rect trimmed_area(const Canvas& canvas, Rect area) {
    const Rect content = content_bounds(canvas, area & canvas.bounds());
    return content.empty() ? Rect::at(area.origin()) : content;
}

/// `area` with 16 pixels on each side, if it is drawn as glyphs and a canvas can be that large.
Rect with_margin(const Canvas& canvas, Rect area) {
    const Rect grown = area.grown(2, 1);
    return !canvas.is_letter_canvas() && canvas_size(grown.width(), grown.height()) ? grown : area;
}

Result<Rect> within_limit(Rect area, const ExportSettings& settings, std::int64_t times = 1) {
    if (area.area() <= settings.max_cells / times) return area;
    return fail(
        "{}x{}{} is more than the {} cells that can be exported here; trim it, or choose a region",
        area.width(), area.height(), times > 1 ? fmt::format(", {} times,", times) : "",
        settings.max_cells);
}

/// What is not blank in any of the first `count` frames.
Rect trimmed_area(const Artwork& artwork, std::size_t count, Rect area) {
    Rect content;
    for (const Frame& frame : std::span(artwork.structure().frames).first(count))
        content = content | content_bounds(numbered_frame(artwork, frame.id), area);
    return content.empty() ? Rect::at(area.origin()) : content;
}

/// The chosen part of the picture, as a picture of its own.
Result<Picture> chosen_part(const Picture& picture, const Format& format,
                            const ExportSettings& settings, Losses& losses) {
    const Structure& structure = picture.artwork.structure();
    const std::size_t frames = format.has_frames ? structure.frames.size() : 1;
    const auto times =
        static_cast<std::int64_t>(format.has_layers ? structure.layers.size() : frames);
    HANJI_ASSIGN(const Rect area, chosen_area(picture.canvas.size(), settings, losses));
    HANJI_ASSIGN(const Rect content,
                 within_limit(settings.trim ? trimmed_area(picture.artwork, frames, area) : area,
                              settings, times));
    const Rect bounds =
        settings.trim && format.is_image() ? with_margin(picture.canvas, content) : content;
    losses.set_origin(bounds.origin());
    return part_of(picture, content, bounds);
}

Rect cast_area(Rect wanted, Losses& losses) {
    const Rect area = wanted & Rect::at(wanted.origin(), max_cast_size);
    if (area != wanted)
        losses.add(
            fmt::format("the cast shows only the top left {}x{}", area.width(), area.height()));
    return area;
}

Result<std::string> write_animated_cast(const Picture& picture, const WriteSettings& /*settings*/,
                                        Losses& losses) {
    return write_cast(picture.artwork, cast_area(picture.canvas.bounds(), losses));
}

/// A cast of a picture's frames, and not of a room's recording.
constexpr Format animated_cast{
    .name = "cast", .write = write_animated_cast, .credits = Credits::text, .has_frames = true};

/// The smallest size that holds the canvas after each entry up to `last`.
Result<Size> largest_size(Archive& archive, Seq last) {
    Size largest = default_canvas_size;
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        if (const auto& size = entry.diff.size)
            largest = entry.effect == Effect::set_up ? *size : largest | *size;
        return Result<>();
    }));
    return largest;
}

/// The chosen part of a room at its largest. A recording is trimmed to what it shows at its end.
Result<Rect> recorded_area(Archive& archive, Seq seq, const ExportSettings& settings,
                           Losses& losses) {
    HANJI_ASSIGN(const Size size, largest_size(archive, seq));
    HANJI_ASSIGN(const Rect area, chosen_area(size, settings, losses));
    if (!settings.trim) return within_limit(area, settings);
    HANJI_ASSIGN(const Canvas last, canvas_at(archive, seq));
    const Rect kept = with_margin(last, trimmed_area(last, area)) & area;
    losses.set_origin(kept.origin());
    return within_limit(kept, settings);
}

Result<std::string> cast_of(Archive& archive, Seq seq, const ExportSettings& settings,
                            Losses& losses) {
    HANJI_ASSIGN(const Rect wanted, recorded_area(archive, seq, settings, losses));
    return write_cast(archive, seq, cast_area(wanted, losses));
}

Result<std::string> gif_of(Archive& archive, Seq seq, const ExportSettings& settings,
                           Losses& losses) {
    HANJI_ASSIGN(const Rect area, recorded_area(archive, seq, settings, losses));
    return write_time_lapse(archive, seq, area, settings.writing, losses);
}

Result<std::string> psq_of(Archive& archive, Seq seq, const ExportSettings& settings,
                           Losses& losses) {
    if (settings.region || settings.trim) return fail("psq holds a whole game, not a region");
    HANJI_ASSIGN(const Moment moment, moment_at(archive, seq));
    HANJI_ASSIGN(auto file, omok::psq_file(moment.notes.rules_state()));
    if (file.has_passes)
        losses.add("a turn has passed, which is written as -1,-1; other programs may not read it");
    return std::move(file.bytes);
}

struct RecordingFormat {
    std::string_view name;
    Result<std::string> (*write)(Archive&, Seq, const ExportSettings&, Losses&);
};

constexpr auto recording_formats =
    std::to_array<RecordingFormat>({{"gif", gif_of}, {"cast", cast_of}, {"psq", psq_of}});

const RecordingFormat* recording_format(std::string_view name) {
    const auto* found = std::ranges::find(recording_formats, name, &RecordingFormat::name);
    return found != recording_formats.end() ? found : nullptr;
}

Result<Canvas> view_of(Archive& archive, Seq seq, StatsView::Kind view, int frame_number) {
    EditStats stats;
    HANJI_TRY(stats.extend(archive, seq));
    HANJI_ASSIGN(const Frame* frame, stats.artwork().structure().frame_numbered(frame_number));
    return StatsView(stats, view, frame->id).picture();
}

}  // namespace

std::vector<std::string_view> export_formats() {
    std::vector<std::string_view> names;
    for (const Format& format : format_table()) {
        if (format.write != nullptr) names.push_back(format.name);
    }
    for (const RecordingFormat& format : recording_formats) {
        if (format_named(format.name) == nullptr) names.push_back(format.name);
    }
    return names;
}

std::string export_format_of(const std::filesystem::path& path) {
    if (const Format* format = format_of_extension(path)) return std::string(format->name);
    const std::string extension = extension_of(path);
    return recording_format(extension) != nullptr ? extension : "txt";
}

bool shows_recording(const ExportSettings& settings, const Artwork& artwork) {
    const bool is_picture = artwork.structure().frames.size() > 1 || settings.frame ||
                            !settings.layer.empty() || settings.view;
    return recording_format(settings.format) != nullptr && (settings.time_lapse || !is_picture);
}

void choose_frame(ExportSettings& settings, const Artwork& artwork, FrameId frame) {
    const Structure& structure = artwork.structure();
    const Format* format = format_named(settings.format);
    if (format != nullptr && !format->has_frames && structure.frame(frame) != nullptr)
        settings.frame = static_cast<int>(structure.index_of(*structure.frame(frame))) + 1;
}

Result<std::string> export_picture(Picture picture, const ExportSettings& settings,
                                   Losses& losses) {
    if (settings.time_lapse) return fail("--time-lapse is for the gif or cast of a room");
    const bool is_animated = picture.artwork.structure().frames.size() > 1;
    const Format* format = is_animated && settings.format == animated_cast.name
                               ? &animated_cast
                               : format_named(settings.format);
    if (format == nullptr)
        return fail("{} is for a room's recording, not for a picture", settings.format);
    HANJI_TRY(check_settings(format->name, format->abilities, settings.writing));
    HANJI_ASSIGN(picture, revised(picture, picture.artwork, settings.frame, settings.layer));
    HANJI_ASSIGN(picture, chosen_part(picture, *format, settings, losses));
    return write_picture(*format, picture, settings.writing, losses);
}

Result<std::string> export_room(Archive& archive, Seq seq, const ExportSettings& settings,
                                Losses& losses) {
    if (settings.view) {
        HANJI_ASSIGN(Canvas canvas,
                     view_of(archive, seq, *settings.view, settings.frame.value_or(1)));
        ExportSettings whole = settings;
        whole.frame.reset();
        return export_picture({.canvas = std::move(canvas)}, whole, losses);
    }
    HANJI_ASSIGN(Moment moment, moment_at(archive, seq));
    if (shows_recording(settings, moment.artwork)) {
        // Scripts may rely on a recording ignoring --ascii.
        HANJI_TRY(check_settings(settings.format, Format::ascii, settings.writing));
        return recording_format(settings.format)->write(archive, seq, settings, losses);
    }
    HANJI_ASSIGN(Picture picture, picture_of(std::move(moment.artwork)));
    return export_picture(std::move(picture), settings, losses);
}

}  // namespace hanji
