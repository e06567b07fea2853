#include "client/embed/fork.hpp"

#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "server/sequencer/copy.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;
using Filler = std::function<Result<>(server::RoomCopy&)>;

Result<> fill_file(const fs::path& path, const Filler& fill) {
    HANJI_ASSIGN(const auto store, at_place(display_name(path), server::open_room_file(path)));
    HANJI_ASSIGN(server::RoomCopy copy, server::RoomCopy::into(*store));
    HANJI_TRY(fill(copy));
    return copy.finish();
}

Result<> create_room_file(const fs::path& target, const Filler& fill) {
    std::error_code error;
    // A WAL left by another room of this name would be taken for the new room's.
    for (const fs::path& path : {target, fs::path(target.native() + "-wal")}) {
        if (fs::exists(path, error))
            return fail("{} exists already; choose another name", display_name(path));
    }
    const fs::path temporary = fmt::format("{}.{:x}.part", target.native(), random_id() >> 32);
    const fs::path temporary_wal = temporary.native() + "-wal";
    auto made = fill_file(temporary, fill).and_then([&]() -> Result<> {
        if (fs::exists(temporary_wal, error))
            return fail("{}: the disk has no room for all of it", display_name(target));
        return move_to_new_name(temporary, target);
    });
    for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(temporary.native() + suffix, error);
    return made;
}

}  // namespace

Result<Salvaged> recover_room(const fs::path& damaged, const fs::path& target) {
    // Work on a copy, because SQLite may merge the WAL into the file even when only reading it.
    const std::string copy = fmt::format("{}.{:x}.damaged", target.native(), random_id() >> 32);
    Salvaged salvaged;
    std::error_code error;
    const auto made = create_room_file(target, [&](server::RoomCopy& room) -> Result<> {
        if (!fs::copy_file(damaged, copy, error))
            return fail("{}: {}", display_name(damaged), error.message());
        fs::copy_file(damaged.native() + "-wal", copy + "-wal", error);
        HANJI_ASSIGN(const auto archive,
                     at_place(display_name(damaged), server::read_damaged_room_file(copy)));
        HANJI_ASSIGN(salvaged,
                     salvage(*archive, [&](const Entry& entry) { return room.add(entry); }));
        if (salvaged.entries == 0)
            return fail("{}: no entry in it is sound", display_name(damaged));
        return {};
    });
    for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(copy + suffix, error);
    return made.map([&] { return salvaged; });
}

Result<> make_room_of(const Canvas& canvas, const fs::path& target) {
    return create_room_file(target, [&](server::RoomCopy& copy) {
        return copy.start_with(canvas, login_name(), current_time());
    });
}

Result<> fork_room(Archive& source, Seq last, bool with_history, const fs::path& target) {
    if (!with_history) {
        HANJI_ASSIGN(const Canvas canvas, canvas_at(source, last));
        return make_room_of(canvas, target);
    }
    return create_room_file(target, [&](server::RoomCopy& copy) {
        return for_each_entry(source, 0, last, [&](const Entry& entry) { return copy.add(entry); });
    });
}

}  // namespace hanji
