#include "common/system/environment.hpp"

#include <tuple>

#include <unistd.h>

namespace hanji {

void lower_thread_priority() {
    // With much more, it would keep others waiting for the heap's locks while it waits for a core.
    constexpr int niceness = 4;
    // On Linux each thread has a value of its own.
    std::ignore = ::nice(niceness);
}

}  // namespace hanji
