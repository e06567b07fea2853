#include "server/sqlite/folder_catalog.hpp"

#include <algorithm>

#include <unistd.h>

#include "common/system/files.hpp"
#include "common/text/names.hpp"
#include "server/sqlite/room_file.hpp"
#include "server/sqlite/temporary_room.hpp"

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

Result<std::vector<std::string>> FolderCatalog::room_names() {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder_, error); !error && file != end(file);
         file.increment(error)) {
        const std::string stem = file->path().stem();
        if (file->path().extension() == room_extension && room_name(stem) == stem)
            names.push_back(stem);
    }
    if (error) return fail("{}: {}", display_name(folder_), error.message());
    std::ranges::sort(names);
    return names;
}

std::filesystem::path FolderCatalog::path_of(const std::string& name) const {
    return folder_ / (name + std::string(room_extension));
}

Result<> FolderCatalog::check_has_space() {
    HANJI_ASSIGN(const auto names, room_names());
    if (names.size() >= max_rooms_) return too_many_rooms(max_rooms_);
    return {};
}

Result<std::unique_ptr<Store>> FolderCatalog::acquire(const std::string& name, bool create) {
    const std::filesystem::path path = path_of(name);
    std::unique_lock lock(creating_, std::defer_lock);
    if (std::error_code error; !std::filesystem::exists(path, error)) {
        if (!create) return no_such_room(name);
        lock.lock();
        HANJI_TRY(check_has_space());
    }
    return at_place(display_name(path), open_room_file(path));
}

Result<> FolderCatalog::check_may_add(const std::string& name) {
    if (!is_free_for_room(path_of(name))) return name_is_taken(name);
    return check_has_space();
}

class FolderCatalog::StagedFile : public StagedRoom {
public:
    StagedFile(FolderCatalog& catalog, std::string name)
        : catalog_(catalog), name_(std::move(name)), file_(catalog.path_of(name_), "part") {}

    Result<> open(std::uint64_t source_id) {
        HANJI_ASSIGN(store_, open_room_file(file_.path(), source_id));
        return {};
    }

    Store& store() override { return *store_; }

    Result<> publish() override {
        store_.reset();
        HANJI_TRY(file_.check_is_whole());
        const std::scoped_lock lock(catalog_.creating_);
        HANJI_TRY(catalog_.check_may_add(name_));
        return move_to_new_name(file_.path(), catalog_.path_of(name_));
    }

private:
    FolderCatalog& catalog_;
    std::string name_;
    TemporaryRoom file_;
    std::unique_ptr<Store> store_;
};

Result<std::unique_ptr<StagedRoom>> FolderCatalog::stage(const std::string& name,
                                                         std::uint64_t source_id) {
    HANJI_TRY(check_may_add(name));
    auto staged = std::make_unique<StagedFile>(*this, name);
    HANJI_TRY(staged->open(source_id));
    return staged;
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
