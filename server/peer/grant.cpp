#include "server/peer/grant.hpp"

namespace hanji::server {

Role role_from_number(std::uint32_t number) {
    return number < role_names.size() ? static_cast<Role>(number) : Role::viewer;
}

Result<> check_permission(Role role, Policy policy, Verb verb, bool is_guarded) {
    if (role == Role::owner) return {};
    if (role == Role::viewer) return fail(ErrorKind::forbidden, "your invite is for viewing only");
    if (policy.locked && verb != Verb::say)
        return fail(ErrorKind::forbidden, "an owner has locked the room");
    if (policy.is_protected && is_guarded)
        return fail(ErrorKind::forbidden, "the room is protected, so only an owner may do that");
    return {};
}

}  // namespace hanji::server
