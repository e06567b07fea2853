#include "server/net/data_folder.hpp"

#include <unistd.h>

#include "common/system/files.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji::server {
namespace {

std::vector<std::string> rooms_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error); !error && file != end(file);
         file.increment(error)) {
        const std::string stem = file->path().stem();
        if (file->path().extension() == room_extension && room_name(stem) == stem)
            names.push_back(stem);
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

Result<> serve_folder(const std::filesystem::path& folder, Settings& settings) {
    HANJI_TRY(make_folders(folder));
    if (::access(folder.c_str(), W_OK | X_OK) != 0) {
        return fail("cannot keep rooms in {}: {}", display_name(folder), system_error_text());
    }
    settings.list_rooms = [folder] { return rooms_in(folder); };
    settings.open_store =
        [folder, limit = settings.max_rooms, creating = std::make_shared<std::mutex>()](
            const std::string& name, bool create) -> Result<std::unique_ptr<Store>> {
        const std::filesystem::path path = folder / (name + std::string(room_extension));
        if (std::error_code error; std::filesystem::exists(path, error))
            return open_room_file(path);
        if (!create) return fail(ErrorKind::missing, "there is no room named {}", name);
        const std::scoped_lock lock(*creating);
        if (rooms_in(folder).size() >= limit)
            return fail(ErrorKind::full, "the server has its limit of {} rooms", limit);
        return open_room_file(path);
    };
    return {};
}

}  // namespace hanji::server
