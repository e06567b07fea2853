#include "common/system/rename.hpp"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>

#include "common/system/descriptor.hpp"

namespace hanji {

Result<> rename_without_replacing(const std::filesystem::path& from,
                                  const std::filesystem::path& to) {
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
    // Fall back on a plain rename where the file system does not support RENAME_NOREPLACE.
    if (errno == EINVAL && ::rename(from.c_str(), to.c_str()) == 0) return {};
    return fail("{}", system_error_text());
}

}  // namespace hanji
