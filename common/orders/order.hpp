#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "common/base/result.hpp"

namespace hanji {

enum class Role : std::uint8_t { viewer, editor, owner };
inline constexpr std::array<std::string_view, 3> role_names = {"viewer", "editor", "owner"};

namespace order {

struct Invite {
    Role role = Role::editor;
};
struct ListInvites {};
struct Revoke {
    /// The whole invite, or its number.
    std::string invite;
};
struct Kick {
    std::string name;
};
struct Lock {
    bool on = true;
};
struct Protect {
    bool on = true;
};
struct ReleaseName {
    std::string name;
};

}  // namespace order

/// Something that only an owner of a room may ask of its server.
using Order = std::variant<order::Invite, order::ListInvites, order::Revoke, order::Kick,
                           order::Lock, order::Protect, order::ReleaseName>;

/// An order as a script and the protocol write it.
struct OrderText {
    std::string word;
    std::string argument;
};

/// A row of the table of orders, from which parsing, help and completion come.
struct OrderSpec {
    std::string_view word;
    /// In brackets if it may be left out.
    std::string_view argument;
    Result<Order> (*parse)(const std::string& argument);
    std::string_view summary;
};

std::span<const OrderSpec> order_table();

/// Fails as `unsupported` for a word that is not in the table.
Result<Order> parse_order(const OrderText& text);
OrderText text_of(const Order& order);

}  // namespace hanji
