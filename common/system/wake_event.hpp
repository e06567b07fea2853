#pragma once

#include "common/system/descriptor.hpp"

namespace hanji {

/// Lets any thread wake one that is waiting on descriptors.
class WakeEvent {
public:
    WakeEvent();

    void signal() const;
    /// A function that signals it, and must not outlive it.
    auto signaller() const {
        return [this] { signal(); };
    }
    /// Readable from signal() until reset().
    int descriptor() const { return event_.get(); }
    void reset() const;

    /// Waits until it is signalled or `other` is readable, and returns whether `other` is.
    bool wait_with(int other) const;

private:
    Descriptor event_;
};

}  // namespace hanji
