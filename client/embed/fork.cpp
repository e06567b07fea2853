#include "client/embed/fork.hpp"

#include "client/net/client.hpp"
#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "common/system/file_identity.hpp"
#include "common/system/files.hpp"
#include "server/sequencer/copy.hpp"
#include "server/sqlite/room_file.hpp"
#include "server/sqlite/temporary_room.hpp"
#include "server/store/memory_store.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;
using Filler = std::function<Result<>(server::RoomCopy&)>;

using server::TemporaryRoom;

Result<> fill_store(server::Store& store, const Filler& fill) {
    HANJI_ASSIGN(server::RoomCopy copy, server::RoomCopy::into(store));
    HANJI_TRY(fill(copy));
    return copy.finish();
}

Result<> fill_file(const TemporaryRoom& file, std::uint64_t source_id, const Filler& fill) {
    {
        HANJI_ASSIGN(const auto store, at_place(display_name(file.path()),
                                                server::open_room_file(file.path(), source_id)));
        HANJI_TRY(fill_store(*store, fill));
    }
    return file.check_is_whole();
}

Result<> create_room_file(const fs::path& target, std::uint64_t source_id, const Filler& fill) {
    if (!server::is_free_for_room(target)) {
        std::error_code error;
        return fail("{}{} exists already; choose another name", display_name(target),
                    fs::exists(target, error) ? "" : "-wal");
    }
    const TemporaryRoom temporary(target, "part");
    HANJI_TRY(fill_file(temporary, source_id, fill));
    return move_to_new_name(temporary.path(), target);
}

Filler entries_of(Archive& source, Seq last) {
    return [&source, last](server::RoomCopy& copy) {
        return for_each_entry(source, 0, last, [&](const Entry& entry) { return copy.add(entry); });
    };
}

/// The room that a backup was made of, whose invites hold for a copy of that backup.
std::uint64_t original_of(const RoomInfo& backup) {
    return backup.source_id != 0 ? backup.source_id : backup.id;
}

Filler picture_of(const Artwork& artwork) {
    return [&artwork](server::RoomCopy& copy) {
        return copy.start_with(artwork, login_name(), current_time());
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
    const std::uint64_t source_id = replaced ? (*replaced)->info().id : original_of(backup.info());

    const TemporaryRoom temporary(real, "part");
    HANJI_ASSIGN(const Seq last, backup.last_seq());
    HANJI_TRY(fill_file(temporary, source_id, entries_of(backup, last)));
    return at_place(display_name(target), server::replace_room_file(real, temporary.path()));
}

Result<> make_room_of(const Artwork& artwork, const fs::path& target) {
    return create_room_file(target, /*source_id=*/0, picture_of(artwork));
}

Result<> fork_room(Archive& source, Seq last, bool with_history, const fs::path& target) {
    if (!with_history) {
        HANJI_ASSIGN(const Moment moment, moment_at(source, last));
        return make_room_of(moment.artwork, target);
    }
    return create_room_file(target, source.info().id, entries_of(source, last));
}

Result<> fork_room(Archive& source, Seq last, bool with_history, const Address& target) {
    if (with_history) return Client::upload(source, last, original_of(source.info()), target);
    HANJI_ASSIGN(const Moment moment, moment_at(source, last));
    server::MemoryStore picture(random_id());
    HANJI_TRY(fill_store(picture, picture_of(moment.artwork)));
    return Client::upload(picture, /*last=*/1, /*source_id=*/0, target);
}

}  // namespace hanji
