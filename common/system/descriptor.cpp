#include "common/system/descriptor.hpp"

#include <cerrno>
#include <system_error>

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

namespace hanji {
namespace {

/// Whether a call that has just failed should be made again. Waits if another program has left the
/// descriptor non-blocking.
bool can_retry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd wanted{descriptor, event, 0};
    return ::poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

void allow_many_descriptors() {
    if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
}

std::string system_error_text() {
    return std::generic_category().message(errno);
}

Result<std::string> read_some(int descriptor) {
    std::string bytes(std::size_t{64} * 1024, '\0');
    for (;;) {
        if (const auto count = ::read(descriptor, bytes.data(), bytes.size()); count >= 0) {
            bytes.resize(count);
            return bytes;
        }
        if (!can_retry(descriptor, POLLIN)) return fail("{}", system_error_text());
    }
}

Result<> write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        if (const auto count = ::write(descriptor, bytes.data(), bytes.size()); count >= 0) {
            bytes.remove_prefix(count);
        } else if (!can_retry(descriptor, POLLOUT)) {
            return fail("{}", system_error_text());
        }
    }
    return {};
}

}  // namespace hanji
