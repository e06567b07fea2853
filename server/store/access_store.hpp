#pragma once

#include <string>

#include "common/log/archive.hpp"
#include "common/wire/address.hpp"
#include "server/peer/hello.hpp"

namespace hanji::server {

/// A private server's invites, names and policies. Any thread may call it, and calls may wait for
/// a disk. A change is durable when its call returns.
class AccessStore {
public:
    AccessStore() = default;
    AccessStore(const AccessStore&) = delete;
    AccessStore& operator=(const AccessStore&) = delete;
    virtual ~AccessStore() = default;

    /// Where the invites made from now on lead: the host, the port and the fingerprint.
    virtual void advertise(Address server) = 0;

    /// Makes the operator's invite, and returns it. If there is one already and it is not to be
    /// replaced, returns "".
    virtual Result<std::string> invite_operator(bool replace) = 0;

    /// Checks the invite, and that the name is the sender's or nobody's yet. Then it is theirs.
    virtual Result<Grant> admit(const Hello& hello) = 0;
    /// Keeps a name from everyone who comes by invite.
    virtual Result<> reserve(const std::string& name) = 0;

    /// Call it whenever a room is loaded. If the name has stood for another room, the invites and
    /// the policy end with that one. A backup of it is not another. `is_new` says that it was just
    /// made.
    virtual Result<RoomAccess> open_room(const std::string& name, const RoomInfo& room,
                                         bool is_new) = 0;
    /// The caller has checked that `by` is an owner of the room.
    virtual Result<Decision> administer(const std::string& room, const Order& order, Grant by) = 0;
};

}  // namespace hanji::server
