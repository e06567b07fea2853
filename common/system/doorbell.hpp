#pragma once

#include "common/system/descriptor.hpp"

namespace hanji {

/// Lets any thread wake one that is waiting on descriptors.
class Doorbell {
public:
    Doorbell();

    void ring() const;
    /// Readable from ring() until reset().
    int descriptor() const { return event_.get(); }
    void reset() const;

    /// Waits until the bell rings or `other` is readable, and returns whether `other` is.
    bool wait_with(int other) const;

private:
    Descriptor event_;
};

}  // namespace hanji
