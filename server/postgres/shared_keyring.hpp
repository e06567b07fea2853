#pragma once

#include "server/access/keyring.hpp"
#include "server/postgres/lease.hpp"

namespace hanji::server::postgres {

/// The keyring of a service. Each node has a copy, which it checks before every use. Names have a
/// table of their own, since every newcomer adds one.
class SharedKeyring : public Keyring {
public:
    SharedKeyring(std::shared_ptr<Pool> pool, std::shared_ptr<Lease> lease)
        : pool_(std::move(pool)), lease_(std::move(lease)) {}

private:
    Result<> refresh(Stored& stored) override;
    Result<> save(const Stored& stored, const std::string& room) override;
    Result<std::optional<std::string>> take_name(const std::string& key,
                                                 const std::string& holder) override;
    Result<bool> free_name(const std::string& key) override;

    std::shared_ptr<Pool> pool_;
    std::shared_ptr<Lease> lease_;
    /// It is random, so that no number comes again after the database has been restored.
    std::uint64_t version_ = 0;
};

}  // namespace hanji::server::postgres
