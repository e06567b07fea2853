#include "common/system/file_identity.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

namespace hanji {
namespace {

namespace fs = std::filesystem;

FileStamp stamp_from(const struct stat& status) {
    return {{status.st_dev, status.st_ino},
            status.st_size,
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

}  // namespace

FileStamp stamp_of(const fs::path& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

FileStamp stamp_of(const Descriptor& file) {
    struct stat status{};
    return ::fstat(file.get(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

FileStamp timeless_stamp_of(const fs::path& path) {
    struct statx status{};
    if (::statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_SIZE, &status) != 0) return {};
    return {{makedev(status.stx_dev_major, status.stx_dev_minor), status.stx_ino},
            static_cast<std::int64_t>(status.stx_size)};
}

Result<fs::path> real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) return fail(ErrorKind::storage, "{}", error.message());
    // Only a link that leads to nothing is left. A loop of links has failed above.
    const fs::path target = fs::read_symlink(real, error);
    return error ? real : real_path(real.parent_path() / target);
}

bool is_on_network(const fs::path& folder) {
    // FUSE is here because sshfs and the drives of cloud services use it.
    constexpr auto shared = std::to_array<std::uint32_t>(
        {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, SMB2_SUPER_MAGIC, CIFS_SUPER_MAGIC, AFS_SUPER_MAGIC,
         AFS_FS_MAGIC, CEPH_SUPER_MAGIC, CODA_SUPER_MAGIC, OCFS2_SUPER_MAGIC, V9FS_MAGIC,
         FUSE_SUPER_MAGIC});
    struct statfs status{};
    return ::statfs(folder.c_str(), &status) == 0 &&
           std::ranges::count(shared, static_cast<std::uint32_t>(status.f_type)) > 0;
}

}  // namespace hanji
