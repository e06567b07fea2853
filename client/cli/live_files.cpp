#include "client/cli/live_files.hpp"

#include <fmt/ranges.h>

#include "client/cli/recent.hpp"
#include "client/picture/placing.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;
using editor::Files;

constexpr std::size_t max_listed_names = 10'000;

/// As a shell would pass it on, except that "-" is a file.
std::string expanded(const std::string& name) {
    if (name.starts_with("~/")) return environment_variable("HOME") + name.substr(1);
    return name == "-" ? "./-" : name;
}

/// The reverse, and from the working folder if it is in there.
std::string shortened(const std::string& name) {
    std::error_code error;
    const std::string here = fs::current_path(error).native() + '/';
    const std::string home = environment_variable("HOME") + '/';
    if (here != "/" && name.starts_with(here)) return name.substr(here.size());
    return home != "/" && name.starts_with(home) ? "~/" + name.substr(home.size()) : name;
}

/// Says whether it exists. A pipe or a device is refused, since waiting for it might never end.
Result<bool> check_ordinary(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status) || fs::is_regular_file(status)) return fs::exists(status);
    return fail("{}: {}", display_name(path),
                fs::is_directory(status) ? "that is a folder" : "that is no ordinary file");
}

/// An open room has such files beside its own.
bool belongs_to_room(std::string_view name) {
    return name.ends_with(".hanji-wal") || name.ends_with(".hanji-shm") ||
           name.ends_with(".hanji.lock");
}

Result<Files::Names> names_in(const fs::path& folder) {
    Files::Names names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end && names.size() < max_listed_names; entry.increment(error)) {
        std::error_code ignored;
        const std::string name = entry->path().filename();
        if (is_printable(name) && !belongs_to_room(name))
            names.push_back(name + (entry->is_directory(ignored) ? "/" : ""));
    }
    if (error) return fail("{}: {}", display_name(folder), error.message());
    std::ranges::sort(names);
    return names;
}

Result<bool> check_target(const std::string& name) {
    HANJI_ASSIGN(const Target target, parse_target(name));
    const auto* path = std::get_if<fs::path>(&target.place);
    if (path == nullptr) return true;
    HANJI_ASSIGN(const bool exists, check_ordinary(*path));
    if (target.file() != nullptr) HANJI_TRY(open_document({*path, target.part}));
    return exists;
}

/// Nothing if no format has its extension.
std::optional<std::string> format_of(const fs::path& path) {
    std::string format = export_format_of(path);
    if (format == "txt" && format_of_extension(path) == nullptr) return std::nullopt;
    return format;
}

}  // namespace

Files::Later<Files::Names> LiveFiles::list(std::string folder) {
    return start([path = folder.empty() ? "." : expanded(folder)] { return names_in(path); });
}

Files::Later<Files::Names> LiveFiles::recent() {
    return start([this]() -> Result<Names> {
        Names names = recent_names();
        std::erase(names, lasting_name(edited_));
        std::ranges::transform(names, names.begin(), shortened);
        return names;
    });
}

Files::Later<bool> LiveFiles::check(std::string name) {
    return start([this, whole = expanded(name)]() -> Result<bool> {
        if (edited_.is_stdin()) return fail("a filter edits only its input");
        return check_target(whole);
    });
}

void LiveFiles::open_next(const std::string& name) {
    next_ = expanded(name);
}

Files::Later<editor::ImportedPicture> LiveFiles::read(std::string name,
                                                      std::optional<int> image_width) {
    return start([image_width, whole = expanded(name)]() -> Result<editor::ImportedPicture> {
        HANJI_ASSIGN(Opening opening, parse_file(whole));
        const fs::path& path = opening.path;
        HANJI_TRY(check_ordinary(path));
        if (is_room_file(path))
            return fail("{}: that is a room; open it, and export it first", display_name(path));
        const Format* format = format_of_extension(path);
        if (format != nullptr && format->medium == Medium::pixels)
            opening.reading.width = image_width;
        HANJI_ASSIGN(PictureFile file, read_to_place(opening, /*keeps_layers=*/true));
        return editor::ImportedPicture{std::move(file.picture.artwork), file.losses.messages()};
    });
}

std::string LiveFiles::extensions() const {
    std::vector<std::string_view> extensions;
    for (const std::string_view name : export_formats()) {
        const Format* format = format_named(name);
        const std::string_view all = format != nullptr ? trimmed(format->extensions) : name;
        extensions.push_back(all.substr(0, all.find(' ')));
    }
    return fmt::to_string(fmt::join(extensions, " "));
}

editor::ExportChoices LiveFiles::choices_for(const std::string& name) const {
    const Format* format = format_of_extension(name);
    if (format == nullptr) return {};
    return {.trim = true,
            .vector = format->has(Format::vector),
            .transparent = format->has(Format::transparency),
            .ascii = format->has(Format::ascii)};
}

Files::Later<editor::Exported> LiveFiles::write(editor::ExportRequest request) {
    return start([this, asked = std::move(request), room = client_.view()] {
        return export_now(asked, room);
    });
}

Result<editor::Exported> LiveFiles::export_now(const editor::ExportRequest& request,
                                               const RoomView& room) {
    const fs::path path = expanded(request.name);
    HANJI_ASSIGN(const bool exists, check_ordinary(path));
    if (is_room_file(path)) return fail("{}: that is a room's name", display_name(path));
    const auto format = format_of(path);
    if (!format) return fail("End the name with the extension of a format: {}", extensions());
    HANJI_TRY(check_not_edited(path, settings_));
    if (exists && !request.may_replace) return editor::Exported{};

    const editor::ExportChoices offered = choices_for(request.name);
    const editor::ExportChoices& chosen = request.choices;
    const ExportSettings settings{
        .format = *format,
        .region = request.region,
        .trim = chosen.trim && offered.trim,
        .writing = {.ascii_only = chosen.ascii && offered.ascii,
                    .vector = chosen.vector && offered.vector,
                    .transparent = chosen.transparent && offered.transparent}};
    HANJI_ASSIGN(const Losses losses,
                 export_to_file(path, settings, room, request.frame, client_.archive(), settings_));
    return editor::Exported{true, losses.messages()};
}

}  // namespace hanji::cli
