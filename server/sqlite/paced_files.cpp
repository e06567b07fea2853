#include "server/sqlite/paced_files.hpp"

#include <cstddef>
#include <new>

#include <sqlite3.h>

namespace hanji::server {
namespace {

constexpr int most_unsynced_bytes = 2 << 20;

sqlite3_vfs* plain_vfs() {
    return sqlite3_vfs_find("unix");
}

/// It lies after SQLite's own fields of a file, and stands in for the file's methods.
struct Pacer : sqlite3_io_methods {
    explicit Pacer(const sqlite3_io_methods& own) : sqlite3_io_methods(own), plain(own) {
        xWrite = write;
        xSync = sync;
    }

    static const Pacer& of(sqlite3_file* file) {
        return *static_cast<const Pacer*>(file->pMethods);
    }

    static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
        const Pacer& pacer = of(file);
        // Before the write, so that no commit is synced twice at its end.
        if (pacer.unsynced_bytes >= most_unsynced_bytes) {
            if (const int code = sync(file, SQLITE_SYNC_NORMAL); code != SQLITE_OK) return code;
        }
        pacer.unsynced_bytes += count;
        return pacer.plain.xWrite(file, bytes, count, offset);
    }

    static int sync(sqlite3_file* file, int flags) {
        of(file).unsynced_bytes = 0;
        return of(file).plain.xSync(file, flags);
    }

    const sqlite3_io_methods& plain;
    mutable int unsynced_bytes = 0;
};

int open_paced(sqlite3_vfs* /*paced*/, const char* name, sqlite3_file* file, int flags,
               int* granted) {
    sqlite3_vfs* const plain = plain_vfs();
    const int code = plain->xOpen(plain, name, file, flags, granted);
    void* const beyond = reinterpret_cast<std::byte*>(file) + plain->szOsFile;
    if (code == SQLITE_OK) file->pMethods = new (beyond) Pacer(*file->pMethods);
    return code;
}

}  // namespace

const char* paced_files() {
    static sqlite3_vfs paced = *plain_vfs();
    static const char* const name = [] {
        paced.zName = "hanji-paced";
        paced.szOsFile += sizeof(Pacer);
        paced.xOpen = open_paced;
        sqlite3_vfs_register(&paced, 0);
        return paced.zName;
    }();
    return name;
}

}  // namespace hanji::server
