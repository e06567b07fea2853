#include "common/system/stop_signals.hpp"

#include <sys/signalfd.h>

#include "common/system/wake_event.hpp"

namespace hanji {

std::jthread StopSignals::close_before_dying(std::function<void()> close) const {
    return std::jthread(
        [signals = signals_, close = std::move(close)](const std::stop_token& stop) {
            const WakeEvent wake;
            const std::stop_callback on_stop(stop, [&] { wake.signal(); });
            const Descriptor pending(::signalfd(-1, &signals, SFD_CLOEXEC));
            while (!wake.wait_with(pending.get())) {
                if (stop.stop_requested()) return;
            }
            close();
            // The signal is still pending, and is delivered now.
            ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        });
}

}  // namespace hanji
