#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "common/secure/certificate.hpp"
#include "server/store/access_store.hpp"

namespace hanji::proto {
class StoredKeyring;
}

namespace hanji::server {

/// The access store in one file. It keeps only digests of secrets, and apart from the rooms, so
/// that no recording or fork holds any.
class Keyring : public AccessStore {
public:
    static constexpr int max_invites = 10'000;
    static constexpr int max_names = 100'000;

    /// With an empty path, it lasts as long as the process.
    static Result<std::shared_ptr<Keyring>> open(const std::filesystem::path& file);
    explicit Keyring(std::filesystem::path file);
    ~Keyring() override;

    /// The certificate that invites name, in PEM form. Empty if none is on record.
    std::string certificate();
    /// Records the certificate in use, and returns how many invites name another one.
    Result<std::size_t> use_certificate(const Certificate& certificate);

    void advertise(Address server) override;
    bool has_operator() override;
    Result<std::string> invite_operator() override;
    Result<Grant> admit(const Hello& hello) override;
    Result<> reserve(const std::string& name) override;
    RoomAccess open_room(const std::string& name, const RoomInfo& room, bool is_new) override;
    Result<Decision> administer(const std::string& room, const Order& order, Grant by) override;

private:
    using Stored = proto::StoredKeyring;

    /// Runs `edit` on a copy, which becomes the keyring once it is on disk.
    Result<> change(const std::function<Result<>(Stored&)>& edit);
    Result<> claim(const std::string& name, const std::string& holder);
    Result<std::string> add_invite(const std::string& room, Role role);
    Result<std::uint32_t> revoke(const std::string& room, const std::string& number);
    Result<> release(const std::string& name, Grant by);
    Result<> store_policy(const std::string& room, Policy policy);
    std::string list_invites(const std::string& room) const;
    Policy stored_policy(const std::string& room) const;

    std::mutex mutex_;
    std::filesystem::path file_;
    std::unique_ptr<Stored> stored_;
    Address advertised_;
    std::uint64_t decisions_ = 0;
};

}  // namespace hanji::server
