#include "common/system/process.hpp"

#include <csignal>

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hanji {

void end_with_parent() {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void close_other_descriptors() {
    ::syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
}

}  // namespace hanji
