#include "common/system/wake_event.hpp"

#include <array>

#include <poll.h>

namespace hanji {

bool WakeEvent::wait_with(int other) const {
    std::array<pollfd, 2> waits{{{other, POLLIN, 0}, {event_.get(), POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), -1);
    if (waits[1].revents != 0) reset();
    return waits[0].revents != 0;
}

}  // namespace hanji
