#include "server/access/keyring.hpp"

#include <algorithm>

#include "common/base/overloaded.hpp"
#include "common/secure/secrets.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

using Invite = proto::StoredKeyring::Invite;

bool is_operators(const Invite& invite) {
    return invite.room().empty();
}

void erase_invites(proto::StoredKeyring& stored, const std::function<bool(const Invite&)>& chosen) {
    auto& invites = *stored.mutable_invites();
    invites.erase(std::remove_if(invites.begin(), invites.end(), chosen), invites.end());
}

}  // namespace

Keyring::Keyring() : stored_(std::make_unique<Stored>()) {}
Keyring::~Keyring() = default;

template <class Action>
auto Keyring::with_newest(Action action) -> decltype(action()) {
    constexpr int most_attempts = 100;
    std::unique_lock lock(mutex_);
    for (int attempt = 0; attempt < most_attempts;) {
        HANJI_TRY(refresh(*stored_));
        auto result = action();
        if (result || result.error().kind != ErrorKind::locked) return result;
        if (!is_saving_) ++attempt;
        saved_.wait(lock, [&] { return !is_saving_; });
    }
    return fail(ErrorKind::unavailable, "other nodes keep changing the invites; try again");
}

Result<> Keyring::letting_readers_in(const std::function<Result<>()>& wait) {
    is_saving_ = true;
    mutex_.unlock();
    auto result = wait();
    mutex_.lock();
    is_saving_ = false;
    saved_.notify_all();
    return result;
}

Result<> Keyring::change(const std::function<Result<>(Stored&)>& edit, const std::string& room) {
    if (is_saving_) return fail(ErrorKind::locked, "another change is being saved");
    auto changed = std::make_unique<Stored>(*stored_);
    HANJI_TRY(edit(*changed));
    HANJI_TRY(save(*changed, room));
    stored_ = std::move(changed);
    return {};
}

Result<std::string> Keyring::certificate() {
    return with_newest([&]() -> Result<std::string> { return stored_->certificate(); });
}

Result<std::size_t> Keyring::use_certificate(const Certificate& certificate) {
    const auto record = [&](Stored& stored) {
        stored.set_certificate(certificate.pem());
        // The first release did not record which one an invite names.
        for (Invite& invite : *stored.mutable_invites()) {
            if (invite.fingerprint().empty()) invite.set_fingerprint(certificate.fingerprint());
        }
        return Result<>();
    };
    return with_newest([&]() -> Result<std::size_t> {
        if (stored_->certificate() != certificate.pem()) HANJI_TRY(change(record));
        return std::ranges::count_if(stored_->invites(), [&](const Invite& invite) {
            return !invite.fingerprint().empty() &&
                   invite.fingerprint() != certificate.fingerprint();
        });
    });
}

void Keyring::advertise(Address server) {
    const std::scoped_lock lock(mutex_);
    advertised_ = std::move(server);
}

Result<std::string> Keyring::invite_operator(bool replace) {
    return with_newest([&] {
        const bool stays = !replace && std::ranges::any_of(stored_->invites(), is_operators);
        return stays ? "" : add_invite("", Role::owner);
    });
}

Result<std::string> Keyring::add_invite(const std::string& room, Role role) {
    Address address = advertised_;
    address.token = new_secret();
    if (!room.empty()) address.room = room;
    HANJI_TRY(change([&](Stored& stored) -> Result<> {
        if (room.empty()) erase_invites(stored, is_operators);
        if (stored.invites_size() >= max_invites)
            return fail(ErrorKind::full, "a server has at most {} invites; revoke some",
                        max_invites);
        Invite& invite = *stored.add_invites();
        stored.set_last_invite(stored.last_invite() + 1);
        invite.set_number(stored.last_invite());
        invite.set_token_digest(digest_of(address.token));
        invite.set_fingerprint(address.fingerprint);
        invite.set_room(room);
        invite.set_role(static_cast<std::uint32_t>(role));
        return {};
    }));
    return address.invite();
}

Result<Grant> Keyring::check_invite(const Hello& hello) const {
    const std::string digest = digest_of(hello.token);
    const Invite* found = nullptr;
    for (const Invite& invite : stored_->invites()) {
        if (secrets_equal(invite.token_digest(), digest)) found = &invite;
    }
    if (found == nullptr)
        return fail(ErrorKind::forbidden, "the invite is wrong, or has been revoked");
    if (!is_operators(*found) && found->room() != hello.room)
        return fail(ErrorKind::forbidden, "the invite is for another room");
    return Grant{role_from_number(found->role()), is_operators(*found), found->number()};
}

Result<Grant> Keyring::admit(const Hello& hello) {
    return with_newest([&]() -> Result<Grant> {
        HANJI_ASSIGN(const Grant grant, check_invite(hello));
        if (hello.only_reads()) return grant;
        if (hello.identity.empty())
            return fail(ErrorKind::forbidden,
                        "a private server needs the Hello to have an identity");
        HANJI_TRY(claim(hello.name, digest_of(hello.identity)));
        return grant;
    });
}

Result<> Keyring::reserve(const std::string& name) {
    return with_newest(
        [&] { return take_name(person_key(name), "nobody").map([](const auto&) {}); });
}

Result<> Keyring::claim(const std::string& name, const std::string& holder) {
    HANJI_ASSIGN(const auto owner, take_name(person_key(name), holder));
    if (!owner) return fail(ErrorKind::full, "a server has at most {} names", max_names);
    if (secrets_equal(*owner, holder)) return {};
    return fail(ErrorKind::forbidden,
                "the name {} belongs to somebody else here; choose another with --name", name);
}

Result<std::optional<std::string>> Keyring::take_name(const std::string& key,
                                                      const std::string& holder) {
    if (const auto owner = stored_->names().find(key); owner != stored_->names().end())
        return owner->second;
    if (stored_->names_size() >= max_names) return std::nullopt;
    HANJI_TRY(change([&](Stored& stored) {
        (*stored.mutable_names())[key] = holder;
        return Result<>();
    }));
    return holder;
}

Result<bool> Keyring::free_name(const std::string& key) {
    if (!stored_->names().contains(key)) return false;
    HANJI_TRY(change([&](Stored& stored) {
        stored.mutable_names()->erase(key);
        return Result<>();
    }));
    return true;
}

Policy Keyring::stored_policy(const std::string& room) const {
    const auto found = stored_->policies().find(room);
    return found == stored_->policies().end()
               ? Policy{}
               : Policy{found->second.locked(), found->second.is_protected()};
}

Result<RoomAccess> Keyring::open_room(const std::string& name, const RoomInfo& room, bool is_new) {
    return with_newest([&]() -> Result<RoomAccess> {
        HANJI_ASSIGN(RoomAccess access, recognise(name, room, is_new));
        access.last_invite = stored_->last_invite();
        for (const Invite& invite : stored_->invites()) {
            if (is_operators(invite) || invite.room() == name)
                access.invites.insert(invite.number());
        }
        return access;
    });
}

Result<RoomAccess> Keyring::recognise(const std::string& name, const RoomInfo& room, bool is_new) {
    const auto found = stored_->rooms().find(name);
    Stored::Room known = found != stored_->rooms().end() ? found->second : Stored::Room();
    const auto is_known = [&](std::uint64_t id) { return std::ranges::count(known.ids(), id) > 0; };
    RoomAccess access{stored_policy(name), known.void_up_to()};
    if (is_known(room.id)) return access;

    // The first release stored no ids, so a room that was there already is taken to be the one.
    const bool is_another = known.ids().empty() ? is_new : !is_known(room.source_id);
    const auto is_void = [&](const Invite& invite) { return is_another && invite.room() == name; };
    if (is_another) {
        known.clear_ids();
        known.set_void_up_to(stored_->last_invite());
        access = {{},
                  known.void_up_to(),
                  static_cast<std::size_t>(std::ranges::count_if(stored_->invites(), is_void))};
    }
    known.add_ids(room.id);
    const auto recorded = change([&](Stored& stored) {
        (*stored.mutable_rooms())[name] = known;
        erase_invites(stored, is_void);
        if (is_another) stored.mutable_policies()->erase(name);
        return Result<>();
    });
    const ErrorKind trouble = recorded ? ErrorKind::refused : recorded.error().kind;
    if (trouble == ErrorKind::locked || trouble == ErrorKind::unavailable)
        return fail(recorded.error());
    // On a full disk, the room still keeps the old invites out, and its next load tries again.
    return access;
}

std::string Keyring::list_invites(const std::string& room) const {
    std::string lines;
    for (const Invite& invite : stored_->invites()) {
        if (invite.room() == room)
            lines += fmt::format(
                "{}\t{}\n", invite.number(),
                role_names.at(static_cast<std::size_t>(role_from_number(invite.role()))));
    }
    return lines;
}

Result<std::uint32_t> Keyring::revoke(const std::string& room, const std::string& number) {
    // By its number, or by the invite itself.
    const std::string digest = digest_of(Address::parse(number).value_or(Address{}).token);
    const auto is_meant = [&](const Invite& invite) {
        return invite.room() == room && (std::to_string(invite.number()) == number ||
                                         secrets_equal(invite.token_digest(), digest));
    };
    const auto found = std::ranges::find_if(stored_->invites(), is_meant);
    if (found == stored_->invites().end())
        return fail("this room has no such invite; invites lists their numbers");
    const std::uint32_t revoked = found->number();
    HANJI_TRY(change(
        [&](Stored& stored) {
            erase_invites(stored, is_meant);
            return Result<>();
        },
        room));
    return revoked;
}

Result<> Keyring::release(const std::string& name, Grant by) {
    if (!by.is_operator) return fail(ErrorKind::forbidden, "only the operator may release a name");
    HANJI_ASSIGN(const bool was_taken, free_name(person_key(name)));
    if (!was_taken) return fail("nobody has the name {}", quoted_excerpt(name));
    return {};
}

Result<> Keyring::store_policy(const std::string& room, Policy policy) {
    return change(
        [&](Stored& stored) {
            auto& kept = (*stored.mutable_policies())[room];
            kept.set_locked(policy.locked);
            kept.set_is_protected(policy.is_protected);
            return Result<>();
        },
        room);
}

Result<Decision> Keyring::administer(const std::string& room, const Order& order, Grant by) {
    return with_newest([&] { return carry_out(room, order, by); });
}

Result<Decision> Keyring::carry_out(const std::string& room, const Order& order, Grant by) {
    Decision decision;
    const Policy before = stored_policy(room);
    const Overloaded act{
        [&](order::Invite invite) {
            return add_invite(room, invite.role).map([&](const std::string& made) {
                decision.text = made + '\n';
            });
        },
        [&](order::ListInvites) {
            decision.text = list_invites(room);
            return Result<>();
        },
        [&](const order::Revoke& which) {
            return revoke(room, which.invite).map([&](std::uint32_t number) {
                decision.revoked = number;
            });
        },
        // The room ends the connections, and nothing is stored.
        [](const order::Kick&) { return Result<>(); },
        [&](order::Lock locking) { return store_policy(room, {locking.on, before.is_protected}); },
        [&](order::Protect protecting) {
            return store_policy(room, {before.locked, protecting.on});
        },
        [&](const order::ReleaseName& which) { return release(which.name, by); }};
    HANJI_TRY(std::visit(act, order));
    decision.version = ++decisions_;
    decision.policy = stored_policy(room);
    return decision;
}

}  // namespace hanji::server
