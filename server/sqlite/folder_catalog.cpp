#include "server/sqlite/folder_catalog.hpp"

#include <algorithm>

#include <unistd.h>

#include "common/system/files.hpp"
#include "common/text/names.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji::server {

Result<std::shared_ptr<Catalog>> FolderCatalog::open(const std::filesystem::path& folder,
                                                     std::size_t max_rooms) {
    HANJI_TRY(make_folders(folder));
    if (::access(folder.c_str(), W_OK | X_OK) != 0) {
        return fail(ErrorKind::storage, "cannot keep rooms in {}: {}", display_name(folder),
                    system_error_text());
    }
    return std::make_shared<FolderCatalog>(folder, max_rooms);
}

std::vector<std::string> FolderCatalog::room_names() {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder_, error); !error && file != end(file);
         file.increment(error)) {
        const std::string stem = file->path().stem();
        if (file->path().extension() == room_extension && room_name(stem) == stem)
            names.push_back(stem);
    }
    std::ranges::sort(names);
    return names;
}

Result<std::unique_ptr<Store>> FolderCatalog::acquire(const std::string& name, bool create) {
    const std::filesystem::path path = folder_ / (name + std::string(room_extension));
    std::unique_lock lock(creating_, std::defer_lock);
    if (std::error_code error; !std::filesystem::exists(path, error)) {
        if (!create) return fail(ErrorKind::missing, "there is no room named {}", name);
        lock.lock();
        if (room_names().size() >= max_rooms_)
            return fail(ErrorKind::full, "the server has its limit of {} rooms", max_rooms_);
    }
    return at_place(display_name(path), open_room_file(path));
}

Result<> FolderCatalog::check_writable() {
    // About what opening a room and saving an edit take.
    constexpr std::size_t probe_bytes = std::size_t{64} * 1024;
    const std::filesystem::path probe = folder_ / ".health";
    auto written = write_file(probe, std::string(probe_bytes, '.'), {.sync = false});
    std::error_code error;
    std::filesystem::remove(probe, error);
    return written;
}

}  // namespace hanji::server
