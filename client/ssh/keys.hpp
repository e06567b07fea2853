#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "common/base/result.hpp"

struct ssh_bind_struct;
struct ssh_key_struct;
struct ssh_session_struct;

namespace hanji::ssh {

/// What the gateway keeps for ssh, in one folder: its host key, and the name that each guest's key
/// has chosen. Any thread may call it.
class Keys {
public:
    static constexpr std::size_t max_names = 100'000;

    /// Makes what is missing.
    static Result<std::unique_ptr<Keys>> open(const std::filesystem::path& folder);
    /// As OpenSSH shows it: SHA256:...
    static std::string fingerprint_of(ssh_key_struct* key);

    const std::string& host_fingerprint() const { return host_fingerprint_; }
    /// Makes `session` the server's end of the socket, which it then owns.
    Result<> serve(ssh_session_struct* session, int socket);

    /// Stands for whoever has proved to hold the key. A public key alone does not give it away.
    std::string secret_of(std::string_view fingerprint) const;
    /// Empty if there is none.
    std::string name_of(const std::string& secret) const;
    Result<> keep_name(const std::string& secret, const std::string& name);

private:
    std::filesystem::path name_file(const std::string& secret) const;

    std::filesystem::path names_;
    std::string own_secret_;
    std::string host_fingerprint_;

    std::mutex mutex_;
    std::shared_ptr<ssh_bind_struct> bind_;
    std::size_t name_count_ = 0;
};

}  // namespace hanji::ssh
