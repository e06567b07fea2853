#include "client/sync/unsent_work.hpp"

#include "client/sync/pending.hpp"

namespace hanji {

Canvas UnsentWork::picture_on(const Canvas& under) const {
    Pending pending;
    for (const Command& command : commands) std::ignore = pending.add(command, &under);
    return pending.overlay(under);
}

}  // namespace hanji
