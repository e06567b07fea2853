#include "client/picture/picture_file.hpp"

#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"

namespace hanji {

Result<PictureFile> PictureFile::of_bytes(std::string_view bytes, const std::filesystem::path& path,
                                          const ReadSettings& settings) {
    PictureFile file{.path = path, .digest = digest_of(bytes)};
    HANJI_ASSIGN(file.format, at_place(file.name(), detect_format(bytes, path, settings)));
    HANJI_ASSIGN(file.picture,
                 at_place(file.name(), read_as(*file.format, bytes, settings, file.losses)));
    return file;
}

bool PictureFile::is_empty() const {
    return digest.empty() || digest == digest_of("");
}

std::string PictureFile::name() const {
    return path == "-" ? "stdin" : display_name(path);
}

bool is_room_file(const std::filesystem::path& path) {
    if (extension_of(path) == "hanji") return true;
    // Looking into a pipe would take bytes out of it.
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
    const auto start = open_for_reading(path).and_then(
        [](const Descriptor& file) { return read_some(file.get()); });
    return start && start->starts_with(std::string_view("SQLite format 3\0", 16));
}

}  // namespace hanji
