#include "common/system/wake_event.hpp"

#include <array>

#include <poll.h>
#include <sys/eventfd.h>

namespace hanji {

WakeEvent::WakeEvent() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void WakeEvent::signal() const {
    ::eventfd_write(event_.get(), 1);
}

void WakeEvent::reset() const {
    eventfd_t rings = 0;
    ::eventfd_read(event_.get(), &rings);
}

bool WakeEvent::wait_with(int other) const {
    std::array<pollfd, 2> waits{{{other, POLLIN, 0}, {event_.get(), POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), -1);
    if (waits[1].revents != 0) reset();
    return waits[0].revents != 0;
}

}  // namespace hanji
