#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "common/base/result.hpp"
#include "common/drawing/command.hpp"
#include "common/orders/order.hpp"

namespace hanji::server {

/// What an owner has decided for everyone else in a room.
struct Policy {
    bool locked = false;
    /// Acts that reach the whole room are kept to owners.
    bool is_protected = false;
};

/// What is stored about who may do what in one room.
struct RoomAccess {
    Policy policy;
    /// Invites with a number up to this were for an earlier room of the same name.
    std::uint32_t void_up_to = 0;
    /// Such invites were found just now, and removed.
    std::size_t voided = 0;
    /// Of the invites with a number up to `last_invite`, only these lead to the room.
    std::set<std::uint32_t> invites;
    std::uint32_t last_invite = 0;
};

/// What a connection may do. Where there are no invites, everyone may do everything.
struct Grant {
    Role role = Role::owner;
    /// It may create rooms and release names.
    bool is_operator = true;
    /// 0 if it came without one.
    std::uint32_t invite = 0;
};

/// The role that is stored, or sent between nodes, as that number. One of a later version may
/// only view.
Role role_from_number(std::uint32_t number);

/// `is_guarded` says that the command does what a protected room keeps to its owners.
Result<> check_permission(Role role, Policy policy, Verb verb, bool is_guarded);

/// What has come of an owner's order.
struct Decision {
    /// A later decision has a greater one.
    std::uint64_t version = 0;
    std::string text;
    Policy policy;
    /// An invite whose holders must go, or 0.
    std::uint32_t revoked = 0;
};

/// Carries out an owner's order. It may write files.
using Administer = std::function<Result<Decision>(const Order& order, Grant by)>;

}  // namespace hanji::server
