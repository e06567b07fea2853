#include "common/orders/order.hpp"

#include <algorithm>

#include "common/base/overloaded.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

using namespace order;

Result<Order> invite(const std::string& role) {
    if (role.empty()) return Invite{};
    const auto* found = std::ranges::find(role_names, ascii_lower(role));
    if (found == role_names.end()) return fail("a role is viewer, editor or owner");
    return Invite{static_cast<Role>(found - role_names.begin())};
}

template <class Type>
Result<Order> with_argument(const std::string& argument) {
    return Type{argument};
}

template <auto Value>
Result<Order> just(const std::string& /*argument*/) {
    return Value;
}

constexpr auto orders = std::to_array<OrderSpec>({
    {"invite", "[viewer|editor|owner]", invite, "Print a new invite to this room"},
    {"invites", "", just<ListInvites{}>, "List the room's invites by number"},
    {"revoke", "INVITE", with_argument<Revoke>,
     "Take back an invite, given whole or by its number"},
    {"kick", "NAME", with_argument<Kick>, "End somebody's connections"},
    {"lock", "", just<Lock{true}>, "Let only owners edit"},
    {"unlock", "", just<Lock{false}>, "Let editors edit again"},
    {"protect", "", just<Protect{true}>, "Keep acts that reach the whole room to owners"},
    {"unprotect", "", just<Protect{false}>, "Allow those acts to editors again"},
    {"release", "NAME", with_argument<ReleaseName>, "Free a name for whoever uses it next"},
});

}  // namespace

std::span<const OrderSpec> order_table() {
    return orders;
}

Result<Order> parse_order(const OrderText& text) {
    const auto* spec = std::ranges::find(orders, text.word, &OrderSpec::word);
    if (spec != orders.end()) return spec->parse(text.argument);
    return fail(ErrorKind::unsupported, "this server does not know the order {}",
                quoted_excerpt(text.word));
}

OrderText text_of(const Order& order) {
    const Overloaded spell{
        [](Invite invite) {
            return OrderText{"invite",
                             std::string(role_names.at(static_cast<std::size_t>(invite.role)))};
        },
        [](ListInvites) { return OrderText{"invites"}; },
        [](const Revoke& revoke) { return OrderText{"revoke", revoke.invite}; },
        [](const Kick& kick) { return OrderText{"kick", kick.name}; },
        [](Lock lock) { return OrderText{lock.on ? "lock" : "unlock"}; },
        [](Protect protect) { return OrderText{protect.on ? "protect" : "unprotect"}; },
        [](const ReleaseName& release) { return OrderText{"release", release.name}; }};
    return std::visit(spell, order);
}

}  // namespace hanji
