#include "common/system/descriptor.hpp"

#include <fcntl.h>
#include <sys/socket.h>

namespace hanji {

Result<std::array<Descriptor, 2>> make_socket_pair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return fail("cannot make a socket pair: {}", system_error_text());
    return std::array<Descriptor, 2>{Descriptor(ends[0]), Descriptor(ends[1])};
}

bool has_record_lock(const Descriptor& file) {
    struct flock found{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return ::fcntl(file.get(), F_OFD_GETLK, &found) == 0 && found.l_type != F_UNLCK;
}

}  // namespace hanji
