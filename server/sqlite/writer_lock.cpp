#include "server/sqlite/writer_lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

namespace hanji::server {
namespace {

bool is_still_at(const Descriptor& file, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return ::fstat(file.get(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

Result<std::filesystem::path> lock_path(const std::filesystem::path& room_file) {
    std::error_code error;
    // Every link to the file must lead to the same lock.
    std::filesystem::path path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(room_file, error), error);
    if (error) return fail(ErrorKind::storage, "{}", error.message());
    return path += ".lock";
}

std::string holder_noted_in(const Descriptor& file) {
    constexpr std::size_t longest_note = 200;
    const std::string holder = read_some(file.get()).value_or("").substr(0, longest_note);
    return holder.empty() ? "another process" : printable(holder);
}

}  // namespace

std::string WriterLock::holder_of(const std::filesystem::path& room_file) {
    const std::filesystem::path path = lock_path(room_file).value_or("");
    return holder_noted_in(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW)));
}

Result<WriterLock> WriterLock::take(const std::filesystem::path& room_file) {
    HANJI_ASSIGN(std::filesystem::path path, lock_path(room_file));
    for (;;) {
        Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
        if (!file)
            return fail(ErrorKind::storage, "cannot write in its folder: {}", system_error_text());
        if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
            if (errno != EWOULDBLOCK)
                return fail(ErrorKind::storage, "cannot lock it: {}", system_error_text());
            return fail(ErrorKind::locked,
                        "locked by {}; join that room by its address, or close it there first",
                        holder_noted_in(file));
        }
        // The last holder may have removed the file between our open and our lock.
        if (!is_still_at(file, path)) continue;
        if (::ftruncate(file.get(), 0) == 0) {
            // The text only names the holder in messages. Ignore a failure to write it, so that the
            // room still opens on a full disk.
            std::ignore = write_all(
                file.get(), fmt::format("{} (process {}, user {})", program_invocation_short_name,
                                        ::getpid(), login_name()));
        }
        return WriterLock(std::move(path), std::move(file));
    }
}

WriterLock::~WriterLock() {
    if (file_) ::unlink(path_.c_str());
}

}  // namespace hanji::server
