#include "server/net/data_folder.hpp"

#include <unistd.h>

#include "common/system/files.hpp"
#include "server/store/room_file.hpp"

namespace hanji::server {

Result<> serve_folder(const std::filesystem::path& folder, Settings& settings) {
    HANJI_TRY(make_folders(folder));
    if (::access(folder.c_str(), W_OK | X_OK) != 0) {
        return fail("cannot keep rooms in {}: {}", display_name(folder), system_error_text());
    }
    settings.open_store = [folder](const std::string& name,
                                   bool create) -> Result<std::unique_ptr<Store>> {
        const std::filesystem::path path = folder / (name + std::string(room_extension));
        if (std::error_code error; !create && !std::filesystem::exists(path, error)) {
            return fail("there is no room named {}", name);
        }
        return open_room_file(path);
    };
    return {};
}

}  // namespace hanji::server
