#include "common/system/environment.hpp"

#include <cerrno>
#include <tuple>

#include <unistd.h>

namespace hanji {

std::string program_name() {
    return program_invocation_short_name;
}

void lower_thread_priority() {
    // A much lower priority would hold others up: the thread may wait for a core while it has one
    // of the heap's locks.
    constexpr int niceness = 4;
    // On Linux each thread has a value of its own.
    std::ignore = ::nice(niceness);
}

}  // namespace hanji
