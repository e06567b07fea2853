#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "common/secure/certificate.hpp"
#include "server/store/access_store.hpp"

namespace hanji::proto {
class StoredKeyring;
}

namespace hanji::server {

/// The rules of invites, names and policies. It keeps only digests of secrets, and apart from the
/// rooms, so that no recording or fork holds any. By itself it lasts as long as the process.
class Keyring : public AccessStore {
public:
    static constexpr int max_invites = 10'000;
    static constexpr int max_names = 100'000;

    Keyring();
    ~Keyring() override;

    /// The certificate that invites name, in PEM form. Empty if none is on record.
    Result<std::string> certificate();
    /// Records the certificate in use, and returns how many invites name another one.
    Result<std::size_t> use_certificate(const Certificate& certificate);

    void advertise(Address server) override;
    Result<std::string> invite_operator(bool replace) override;
    Result<Grant> admit(const Hello& hello) override;
    Result<> reserve(const std::string& name) override;
    Result<RoomAccess> open_room(const std::string& name, const RoomInfo& room,
                                 bool is_new) override;
    Result<Decision> administer(const std::string& room, const Order& order, Grant by) override;

protected:
    using Stored = proto::StoredKeyring;

    // Where it is kept. These are called one at a time.

    /// Brings `stored` up to date, if anybody else may have changed it.
    virtual Result<> refresh(Stored& /*stored*/) { return {}; }
    /// Makes it durable. Fails as `locked` if somebody else has changed it since refresh(). If
    /// `room` is not empty, the change is an order in that room, which its owner is to enforce.
    virtual Result<> save(const Stored& /*stored*/, const std::string& /*room*/) { return {}; }
    /// Gives the name to `holder` if it is free, and returns who has it. That is nobody if there
    /// are `max_names` others.
    virtual Result<std::optional<std::string>> take_name(const std::string& key,
                                                         const std::string& holder);
    /// Returns whether anybody had it.
    virtual Result<bool> free_name(const std::string& key);

    /// For a save() whose keyring nobody else changes: runs `wait`, and lets calls that change
    /// nothing go on meanwhile.
    Result<> letting_readers_in(const std::function<Result<>()>& wait);

    /// For a constructor that reads it.
    Stored& stored() { return *stored_; }

private:
    /// Runs `action` on the keyring as it is now, and again if somebody else changes that
    /// meanwhile.
    template <class Action>
    auto with_newest(Action action) -> decltype(action());
    /// Runs `edit` on a copy, which becomes the keyring once it is saved.
    Result<> change(const std::function<Result<>(Stored&)>& edit, const std::string& room = "");

    Result<Grant> check_invite(const Hello& hello) const;
    Result<> claim(const std::string& name, const std::string& holder);
    Result<RoomAccess> recognise(const std::string& name, const RoomInfo& room, bool is_new);
    Result<Decision> carry_out(const std::string& room, const Order& order, Grant by);
    Result<std::string> add_invite(const std::string& room, Role role);
    Result<std::uint32_t> revoke(const std::string& room, const std::string& number);
    Result<> release(const std::string& name, Grant by);
    Result<> store_policy(const std::string& room, Policy policy);
    std::string list_invites(const std::string& room) const;
    Policy stored_policy(const std::string& room) const;

    std::mutex mutex_;
    bool is_saving_ = false;
    std::condition_variable saved_;
    std::unique_ptr<Stored> stored_;
    Address advertised_;
    std::uint64_t decisions_ = 0;
};

}  // namespace hanji::server
