#pragma once

#include "common/wire/address.hpp"
#include "server/store/catalog.hpp"

namespace hanji::server {

/// How one node reaches another, and proves that it belongs to the service.
struct NodeAddress {
    Endpoint endpoint;
    /// Of its certificate. Empty if it speaks no TLS.
    std::string fingerprint;
    std::string secret;
};

struct Node {
    std::uint64_t id = 0;
    NodeAddress address;
};

/// What a client is told of any trouble with the database.
inline Error database_unavailable() {
    return {"the server's database is not available", ErrorKind::unavailable};
}

/// The catalog of one node of a service, whose nodes all have the same rooms.
///
/// A node that acquire() has made a room's owner can lose the room at any time: when it is evicted,
/// or does not renew its lease. Its store then fails every commit as `fenced`.
class SharedCatalog : public Catalog {
public:
    /// Makes this node known to the others, and keeps its lease from now on.
    virtual Result<> enrol(NodeAddress address) = 0;

    /// Reads the room, whoever owns it.
    virtual Result<std::unique_ptr<Archive>> follow(const std::string& name, bool create) = 0;
    /// Nothing if this node has the room, or may acquire it.
    virtual Result<std::optional<Node>> owner_of(const std::string& name) = 0;
    /// Takes the room from that node, if it still has it.
    virtual Result<> evict(const std::string& name, std::uint64_t node) = 0;

    /// Unlike the other members, these do not wait.
    Result<> check_writable() override = 0;
    /// Since this node last reached the database.
    virtual Duration time_out_of_touch() = 0;
    /// The nodes that had a lease when this one last renewed its own; 0 while it has none.
    virtual std::size_t node_count() = 0;
};

}  // namespace hanji::server
