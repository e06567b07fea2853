#include "server/sqlite/writer_lock.hpp"

#include <cerrno>
#include <mutex>
#include <set>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

namespace hanji::server {
namespace {

namespace fs = std::filesystem;

/// The files that this process has locked. It must not open one of them again to find that out,
/// since closing any descriptor of a file drops all of the process's POSIX locks on it.
struct LockedFiles {
    std::mutex mutex;
    std::set<FileId> ids;
};

LockedFiles& locked_files() {
    static LockedFiles files;
    return files;
}

fs::path lock_of(const fs::path& room_file) {
    return room_file.native() + ".lock";
}

std::string holder_noted_in(const Descriptor& file) {
    constexpr std::size_t longest_note = 200;
    const std::string holder = read_some(file.get()).value_or("").substr(0, longest_note);
    return holder.empty() ? "another process" : printable(holder);
}

tl::unexpected<Error> locked_by(std::string_view holder) {
    return fail(ErrorKind::locked,
                "locked by {}; join that room by its address, or close it there first", holder);
}

/// Returns false if somebody else has the lock.
Result<bool> try_to_lock(const Descriptor& file) {
    if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) return true;
    if (errno == EWOULDBLOCK) return false;
    return fail(ErrorKind::storage, "cannot lock it: {}", system_error_text());
}

}  // namespace

std::string WriterLock::holder_of(const fs::path& room_file) {
    const fs::path path = lock_of(real_path(room_file).value_or(room_file));
    return holder_noted_in(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW)));
}

Result<std::unique_ptr<WriterLock>> WriterLock::take(const fs::path& room_file) {
    auto lock = std::make_unique<WriterLock>(room_file);
    HANJI_TRY(lock->lock_name());
    HANJI_TRY(lock->lock_file());
    return lock;
}

Result<> WriterLock::lock_name() {
    const fs::path path = lock_of(room_file_);
    while (!name_lock_) {
        Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
        // Another user's crash may have left one that can only be read.
        if (!file && errno == EACCES && ::access(path.c_str(), R_OK) == 0)
            file = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
        // On a full disk the lock on the file itself has to do, so that the room can be read.
        if (!file && (errno == ENOSPC || errno == EDQUOT) && !is_on_network(path.parent_path()))
            return {};
        if (!file)
            return fail(ErrorKind::storage, "cannot write in its folder: {}", system_error_text());
        HANJI_ASSIGN(const bool is_ours, try_to_lock(file));
        if (!is_ours) return locked_by(holder_noted_in(file));
        // The last holder may have removed the file between our open and our lock.
        if (stamp_of(file).id == stamp_of(path).id) name_lock_ = std::move(file);
    }
    if (::ftruncate(name_lock_.get(), 0) == 0) {
        // The text only names the holder in messages, so a failure to write it does no harm.
        std::ignore = write_all(
            name_lock_.get(),
            fmt::format("{} (process {}, user {})", program_name(), ::getpid(), login_name()));
    }
    return {};
}

Result<> WriterLock::lock_file() {
    constexpr const char* other =
        "a writer that has it open under another name, or has lost its .lock file";
    // Over a network, flock() takes a POSIX lock, which would keep SQLite itself out.
    std::error_code error;
    if (!fs::is_regular_file(room_file_, error) || is_on_network(room_file_.parent_path()))
        return {};
    const std::scoped_lock guard(locked_files().mutex);
    if (locked_files().ids.contains(stamp_of(room_file_).id)) return locked_by(other);
    Descriptor file(::open(room_file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return fail(ErrorKind::storage, "{}", system_error_text());
    HANJI_ASSIGN(const bool is_ours, try_to_lock(file));
    if (!is_ours) return locked_by(other);
    file_ = stamp_of(file).id;
    locked_files().ids.insert(file_);
    file_lock_ = std::move(file);
    return {};
}

WriterLock::~WriterLock() {
    const std::scoped_lock guard(locked_files().mutex);
    locked_files().ids.erase(file_);
    file_lock_ = {};
    if (name_lock_ && stamp_of(name_lock_).id == stamp_of(lock_of(room_file_)).id)
        ::unlink(lock_of(room_file_).c_str());
}

}  // namespace hanji::server
