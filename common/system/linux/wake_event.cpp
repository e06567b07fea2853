#include "common/system/wake_event.hpp"

#include <sys/eventfd.h>

namespace hanji {

WakeEvent::WakeEvent() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void WakeEvent::signal() const {
    ::eventfd_write(event_.get(), 1);
}

void WakeEvent::reset() const {
    eventfd_t signals = 0;
    ::eventfd_read(event_.get(), &signals);
}

}  // namespace hanji
