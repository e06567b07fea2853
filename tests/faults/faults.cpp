// A library for LD_PRELOAD, which gives a real program the faults that a test cannot cause
// otherwise. Files in the program's working folder switch them on:
//
//     fail-sync-once   the next fsync fails, and removes the file
//     fail-sync        every fsync fails
//     clock-ahead      holds the seconds that are added to the system's time
//     on-network       every folder is on NFS
//
// The host name two.test has the addresses 127.0.0.2 and 127.0.0.1, in that order.

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <netdb.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace {

template <class Function>
Function* real(Function* /*replacement*/, const char* name) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

bool sync_fails() {
    const bool fails = ::unlink("fail-sync-once") == 0 || ::access("fail-sync", F_OK) == 0;
    errno = EIO;
    return fails;
}

long seconds_ahead() {
    std::array<char, 32> text{};
    const int file = ::open("clock-ahead", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    const bool has_text = ::read(file, text.data(), text.size() - 1) > 0;
    ::close(file);
    return has_text ? std::strtol(text.data(), nullptr, 10) : 0;
}

}  // namespace

// The system's headers give these parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int fsync(int file) {
    return sync_fails() ? -1 : real(fsync, "fsync")(file);
}

int fdatasync(int file) {
    return sync_fails() ? -1 : real(fdatasync, "fdatasync")(file);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
    // AddressSanitizer's free reads the clock, and dlsym may free.
    const int status = static_cast<int>(::syscall(SYS_clock_gettime, clock, time));
    if (clock == CLOCK_REALTIME) time->tv_sec += seconds_ahead();
    return status;
}

int statfs(const char* path, struct statfs* status) noexcept {
    const int result = real(statfs, "statfs")(path, status);
    if (::access("on-network", F_OK) == 0) status->f_type = NFS_SUPER_MAGIC;
    return result;
}

int getaddrinfo(const char* host, const char* service, const addrinfo* hints, addrinfo** found) {
    auto* const resolve = real(getaddrinfo, "getaddrinfo");
    if (host == nullptr || std::string_view(host) != "two.test")
        return resolve(host, service, hints, found);
    const int status = resolve("127.0.0.2", service, hints, found);
    return status != 0 ? status : resolve("127.0.0.1", service, hints, &(*found)->ai_next);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
