#include "common/system/file_identity.hpp"

#include <sys/stat.h>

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

Result<fs::path> real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) return fail(ErrorKind::storage, "{}", error.message());
    // Only a link that leads to nothing is left. A loop of links has failed above.
    const fs::path target = fs::read_symlink(real, error);
    return error ? real : real_path(real.parent_path() / target);
}

}  // namespace hanji
