#include "common/system/process.hpp"

#include <csignal>

#include <sys/prctl.h>

namespace hanji {

void end_with_parent() {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

}  // namespace hanji
