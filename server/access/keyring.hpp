#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "common/wire/address.hpp"
#include "server/peer/hello.hpp"

namespace hanji::proto {
class StoredKeyring;
}

namespace hanji::server {

/// A private server's invites, names and policies. It keeps only digests of secrets, and apart from
/// the rooms, so that no recording or fork holds any. Any thread may call it, and calls may write
/// its file.
class Keyring {
public:
    static constexpr int max_invites = 10'000;
    static constexpr int max_names = 100'000;

    /// With an empty path, it lasts as long as the process.
    static Result<std::shared_ptr<Keyring>> open(const std::filesystem::path& file);
    explicit Keyring(std::filesystem::path file);
    Keyring(const Keyring&) = delete;
    Keyring& operator=(const Keyring&) = delete;
    ~Keyring();

    /// Where the invites made from now on lead: the host, the port and the fingerprint.
    void advertise(Address server);

    bool has_operator();
    /// Replaces the operator's invite, and returns the new one.
    Result<std::string> invite_operator();

    /// Checks the invite, and that the name is the sender's or nobody's yet. Then it is theirs.
    Result<Grant> admit(const Hello& hello);
    /// Keeps a name from everyone who comes by invite.
    Result<> reserve(const std::string& name);

    Policy policy_of(const std::string& room);
    Result<Decision> administer(const std::string& room, const Order& order, Grant by);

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
