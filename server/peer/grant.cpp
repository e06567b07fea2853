#include "server/peer/grant.hpp"

namespace hanji::server {
namespace {

bool is_room_wide(const Command& command) {
    switch (command.verb) {
        case Verb::undo:
        case Verb::redo: return command.choice<UndoScope>(0) != UndoScope::mine;
        case Verb::new_canvas:
        case Verb::new_letter_canvas:
        case Verb::clear:
        case Verb::resize:
        case Verb::restore:
        case Verb::revert:
        case Verb::omok: return true;
        default: return false;
    }
}

}  // namespace

Result<> check_permission(Role role, Policy policy, const Command& command) {
    if (role == Role::owner) return {};
    if (role == Role::viewer) return fail(ErrorKind::forbidden, "your invite is for viewing only");
    if (policy.locked && command.verb != Verb::say)
        return fail(ErrorKind::forbidden, "an owner has locked the room");
    if (policy.is_protected && is_room_wide(command))
        return fail(ErrorKind::forbidden,
                    "only an owner may do that here, since it reaches the whole room");
    return {};
}

}  // namespace hanji::server
