#include "client/sync/unsent_work.hpp"

#include "client/sync/pending.hpp"
#include "common/artwork/commands.hpp"

namespace hanji {

Canvas UnsentWork::picture_on(const Canvas& under) const {
    const Artwork flat(under);
    Pending pending;
    for (Command command : commands) {
        command.destination = {};
        if (!is_setting_command(command.verb)) std::ignore = pending.add(std::move(command), &flat);
    }
    return pending.overlay(flat).canvas();
}

}  // namespace hanji
