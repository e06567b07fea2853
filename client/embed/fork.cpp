#include "client/embed/fork.hpp"

#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "common/system/file_identity.hpp"
#include "common/system/files.hpp"
#include "server/sequencer/copy.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;
using Filler = std::function<Result<>(server::RoomCopy&)>;

/// Removes a file of this name, and SQLite's side files, when it goes out of scope.
class TemporaryRoom {
public:
    TemporaryRoom(const fs::path& beside, std::string_view extension)
        : path_(fmt::format("{}.{:x}.{}", beside.native(), random_id() >> 32, extension)) {}
    TemporaryRoom(const TemporaryRoom&) = delete;
    TemporaryRoom& operator=(const TemporaryRoom&) = delete;
    ~TemporaryRoom() {
        std::error_code error;
        for (const char* suffix : {"", "-wal", "-shm", "-journal"})
            fs::remove(path_ + suffix, error);
    }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

Result<> fill_file(const fs::path& path, std::uint64_t source_id, const Filler& fill) {
    {
        HANJI_ASSIGN(const auto store,
                     at_place(display_name(path), server::open_room_file(path, source_id)));
        HANJI_ASSIGN(server::RoomCopy copy, server::RoomCopy::into(*store));
        HANJI_TRY(fill(copy));
        HANJI_TRY(copy.finish());
    }
    if (std::error_code error; fs::exists(path.native() + "-wal", error))
        return fail(ErrorKind::full, "{}: the disk has no room for all of it", display_name(path));
    return {};
}

Result<> create_room_file(const fs::path& target, std::uint64_t source_id, const Filler& fill) {
    // A WAL of the first release would be taken for the new room's.
    for (const fs::path& path : {target, fs::path(target.native() + "-wal")}) {
        if (std::error_code error; fs::exists(path, error))
            return fail("{} exists already; choose another name", display_name(path));
    }
    const TemporaryRoom temporary(target, "part");
    HANJI_TRY(fill_file(temporary.path(), source_id, fill));
    return move_to_new_name(temporary.path(), target);
}

Filler entries_of(Archive& source, Seq last) {
    return [&source, last](server::RoomCopy& copy) {
        return for_each_entry(source, 0, last, [&](const Entry& entry) { return copy.add(entry); });
    };
}

}  // namespace

Result<Salvaged> recover_room(const fs::path& damaged, const fs::path& target) {
    const std::string name = display_name(damaged);
    // The WAL lies beside the file itself, and not beside a link to it.
    HANJI_ASSIGN(const fs::path source, at_place(name, real_path(damaged)));
    // Work on a copy, because SQLite has to write in order to read some damaged files.
    const TemporaryRoom copy(target, "damaged");
    std::error_code error;
    if (!fs::copy_file(source, copy.path(), error)) return fail("{}: {}", name, error.message());
    for (const char* suffix : {"-wal", "-journal"}) {
        fs::copy_file(source.native() + suffix, copy.path() + suffix, error);
        if (error && error != std::errc::no_such_file_or_directory)
            return fail("{}{}: {}", display_name(source), suffix, error.message());
    }
    HANJI_ASSIGN(const auto archive, at_place(name, server::read_damaged_room_file(copy.path())));

    Salvaged salvaged;
    const auto fill = [&](server::RoomCopy& room) -> Result<> {
        HANJI_ASSIGN(salvaged,
                     salvage(*archive, [&](const Entry& entry) { return room.add(entry); }));
        if (salvaged.entries == 0) return fail("{}: no entry in it is sound", name);
        return {};
    };
    HANJI_TRY(create_room_file(target, archive->info().id, fill));
    if (const std::string warning = archive->info().warning; !warning.empty())
        salvaged.remarks.push_back(warning);
    return salvaged;
}

Result<fs::path> restore_room(Archive& backup, const fs::path& target) {
    HANJI_ASSIGN(const fs::path real, at_place(display_name(target), real_path(target)));
    // As the successor of the room that was there, it keeps that room's invites.
    const auto replaced = server::read_room_file(real);
    const RoomInfo info = backup.info();
    const std::uint64_t source_id = replaced              ? (*replaced)->info().id
                                    : info.source_id != 0 ? info.source_id
                                                          : info.id;

    const TemporaryRoom temporary(real, "part");
    HANJI_ASSIGN(const Seq last, backup.last_seq());
    HANJI_TRY(fill_file(temporary.path(), source_id, entries_of(backup, last)));
    return at_place(display_name(target), server::replace_room_file(real, temporary.path()));
}

Result<> make_room_of(const Artwork& artwork, const fs::path& target) {
    return create_room_file(target, /*source_id=*/0, [&](server::RoomCopy& copy) {
        return copy.start_with(artwork, login_name(), current_time());
    });
}

Result<> fork_room(Archive& source, Seq last, bool with_history, const fs::path& target) {
    if (!with_history) {
        HANJI_ASSIGN(const Moment moment, moment_at(source, last));
        return make_room_of(moment.artwork, target);
    }
    return create_room_file(target, source.info().id, entries_of(source, last));
}

}  // namespace hanji
