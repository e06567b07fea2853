#include "common/system/file_identity.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

namespace hanji {

FileStamp timeless_stamp_of(const std::filesystem::path& path) {
    struct statx status{};
    if (::statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_SIZE, &status) != 0) return {};
    return {{makedev(status.stx_dev_major, status.stx_dev_minor), status.stx_ino},
            static_cast<std::int64_t>(status.stx_size)};
}

bool is_on_network(const std::filesystem::path& folder) {
    // sshfs and the drives of cloud services use FUSE. Older kernels' headers lack these three.
    constexpr std::uint32_t fuse = 0x65735546;
    constexpr std::uint32_t smb2 = 0xFE534D42;
    constexpr std::uint32_t cifs = 0xFF534D42;
    constexpr auto shared = std::to_array<std::uint32_t>(
        {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, smb2, cifs, AFS_SUPER_MAGIC, AFS_FS_MAGIC,
         CEPH_SUPER_MAGIC, CODA_SUPER_MAGIC, OCFS2_SUPER_MAGIC, V9FS_MAGIC, fuse});
    struct statfs status{};
    return ::statfs(folder.c_str(), &status) == 0 &&
           std::ranges::count(shared, static_cast<std::uint32_t>(status.f_type)) > 0;
}

}  // namespace hanji
