#include "server/peer/grant.hpp"

#include "common/drawing/table.hpp"

namespace hanji::server {

Result<> check_permission(Role role, Policy policy, const Command& command) {
    if (role == Role::owner) return {};
    if (role == Role::viewer) return fail(ErrorKind::forbidden, "your invite is for viewing only");
    if (policy.locked && command.verb != Verb::say)
        return fail(ErrorKind::forbidden, "an owner has locked the room");
    if (policy.is_protected && reaches_whole_room(command))
        return fail(ErrorKind::forbidden,
                    "only an owner may do that here, since it reaches the whole room");
    return {};
}

}  // namespace hanji::server
