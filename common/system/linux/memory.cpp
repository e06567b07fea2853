#include "common/system/memory.hpp"

#include <array>
#include <fstream>

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/system/descriptor.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

std::size_t page_bytes() {
    return ::sysconf(_SC_PAGESIZE);
}

/// A group without a limit has no such file, or the word "max" in it.
std::size_t least_limit(fs::path folder, const fs::path& group, const char* file) {
    std::size_t least = SIZE_MAX;
    for (const fs::path& name : "." / group.relative_path()) {
        folder /= name;
        if (std::size_t limit = 0; std::ifstream(folder / file) >> limit)
            least = std::min(least, limit);
    }
    return least;
}

std::size_t cgroup_limit(const fs::path& root) {
    std::size_t least = SIZE_MAX;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is NUMBER:CONTROLLERS:PATH. That of version 2 names no controllers.
    for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                                std::getline(groups, controllers, ':') &&
                                                std::getline(groups, path);) {
        if (controllers.empty())
            least = std::min(least, least_limit(root / "sys/fs/cgroup", path, "memory.max"));
        if (controllers == "memory")
            least = std::min(
                least, least_limit(root / "sys/fs/cgroup/memory", path, "memory.limit_in_bytes"));
    }
    return least;
}

}  // namespace

std::size_t memory_available(const fs::path& root) {
    std::size_t least = std::min(::sysconf(_SC_PHYS_PAGES) * page_bytes(), cgroup_limit(root));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        // Stacks and heaps take up addresses that they never use.
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0)
            least = std::min<std::size_t>(least, limit.rlim_cur / 2);
    }
    return least;
}

std::size_t memory_in_use() {
    // It stays open, so that it can be read even when the process has no descriptors left.
    static const Descriptor file(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC));
    std::array<char, 128> text{};
    if (::pread(file.get(), text.data(), text.size() - 1, 0) <= 0) return 0;
    // The first number is the pages in all, and the second those that are resident.
    char* second = nullptr;
    std::ignore = std::strtoull(text.data(), &second, 10);
    return std::strtoull(second, nullptr, 10) * page_bytes();
}

void keep_little_free_memory() {
    // Left to itself, glibc raises these to 32 and 64 MiB, for each thread's heap.
    constexpr int bytes = 4 << 20;
    ::mallopt(M_MMAP_THRESHOLD, bytes);  // NOLINT(concurrency-mt-unsafe)
    ::mallopt(M_TRIM_THRESHOLD, bytes);  // NOLINT(concurrency-mt-unsafe)
}

void give_back_free_memory() {
    ::malloc_trim(0);
}

}  // namespace hanji
