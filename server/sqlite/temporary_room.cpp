#include "server/sqlite/temporary_room.hpp"

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "server/sqlite/schema.hpp"

namespace hanji::server {

namespace fs = std::filesystem;

bool is_free_for_room(const fs::path& path) {
    std::error_code error;
    return !fs::exists(path, error) && !fs::exists(wal_of(path), error);
}

TemporaryRoom::TemporaryRoom(const fs::path& beside, std::string_view extension)
    : path_(fmt::format("{}.{:x}.{}", beside.native(), random_id() >> 32, extension)) {}

TemporaryRoom::~TemporaryRoom() {
    std::error_code error;
    for (const fs::path& file : {fs::path(path_), wal_of(path_), shm_of(path_), journal_of(path_)})
        fs::remove(file, error);
}

Result<> TemporaryRoom::check_is_whole() const {
    if (std::error_code error; fs::exists(wal_of(path_), error))
        return fail(ErrorKind::full, "{}: the disk has no room for all of it", display_name(path_));
    return {};
}

}  // namespace hanji::server
