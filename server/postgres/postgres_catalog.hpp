#pragma once

#include <set>

#include "server/access/privacy.hpp"
#include "server/postgres/lease.hpp"

namespace hanji::server {

/// One node's view of the rooms in a PostgreSQL database. It must outlast what it has given out.
class PostgresCatalog : public SharedCatalog {
public:
    /// Connects, checks that the database will do, and sets it up if it is new. `warn` is told of
    /// later trouble. No message holds a password.
    static Result<std::shared_ptr<PostgresCatalog>> open(const std::string& connection_string,
                                                         std::size_t max_rooms,
                                                         postgres::Pool::Warn warn);
    PostgresCatalog(std::shared_ptr<postgres::Pool> pool, std::size_t max_rooms);

    const std::string& description() const { return description_; }
    /// How far the database's clock is ahead of steady_time().
    Duration clock_ahead() const { return clock_ahead_; }
    /// With the service's keyring. Unless a certificate is given, the database has one.
    Result<Privacy> privacy(const Privacy::Files& files);

    Result<std::vector<std::string>> room_names() override;
    Result<std::unique_ptr<Store>> acquire(const std::string& name, bool create) override;
    Result<std::unique_ptr<StagedRoom>> stage(const std::string& name,
                                              std::uint64_t source_id) override;
    Result<> check_writable() override;

    Result<> enrol(NodeAddress address) override { return lease_->start(std::move(address)); }
    Result<std::unique_ptr<Archive>> follow(const std::string& name, bool create) override;
    Result<std::optional<Node>> owner_of(const std::string& name) override;
    Result<> evict(const std::string& name, std::uint64_t node) override;
    Duration time_out_of_touch() override { return lease_->time_since_renewal(); }
    std::size_t node_count() override { return lease_->node_count(); }

private:
    class NamelessRoom;

    Result<RoomInfo> find(const std::string& name, bool create);
    Result<> check_may_add(const std::string& name);
    Result<std::unique_ptr<Store>> acquire(const RoomInfo& room);

    std::shared_ptr<postgres::Pool> pool_;
    std::shared_ptr<postgres::Lease> lease_;
    std::size_t max_rooms_;
    std::string description_;
    Duration clock_ahead_{};

    std::mutex mutex_;
    /// The ids of the rooms for which this node has a store.
    std::set<std::uint64_t> acquired_;
};

}  // namespace hanji::server
