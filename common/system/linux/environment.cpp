#include "common/system/environment.hpp"

#include <cerrno>
#include <tuple>

#include <unistd.h>

namespace hanji {

std::string program_name() {
    return program_invocation_short_name;
}

void lower_thread_priority() {
    // With much more, it would keep others waiting for the heap's locks while it waits for a core.
    constexpr int niceness = 4;
    // On Linux each thread has a value of its own.
    std::ignore = ::nice(niceness);
}

}  // namespace hanji
