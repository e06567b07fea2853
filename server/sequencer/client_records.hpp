#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/peer/hello.hpp"
#include "server/peer/outcomes.hpp"
#include "server/store/store.hpp"

namespace hanji::server {

/// What the room remembers of a client, across its connections.
struct ClientRecord {
    std::string name;
    Time last_seen;
    /// Its newest command that has run or been refused.
    std::uint64_t counter = 0;
    /// The store gets the counter and the refusals only up to here. Every later command was
    /// refused, so after a crash it either is not sent again, or is judged afresh.
    std::uint64_t kept = 0;
    /// What the refusals after `kept` would take in the store.
    std::size_t unkept_bytes = 0;
    /// The token of its last edit, and the step that this went into.
    std::uint32_t step_token = 0;
    Seq step = 0;
    /// A strict client is halted by its first refusal.
    bool strict = false;
    bool halted = false;
    Outcomes outcomes;
    bool connected = false;

    void refuse(std::uint64_t refused, Error cause);
    /// The client says that it knows the outcomes up to here.
    void confirm(std::uint64_t known);
    /// Moves `kept` up to `counter`, and returns the bytes that this adds to the store.
    std::size_t keep();
};

/// The clients that have sent commands to a room, so that each command runs exactly once.
class ClientRecords {
public:
    /// How long a client that has gone is remembered.
    static constexpr Duration retention = std::chrono::days(30);
    static constexpr std::size_t max_count = 100'000;

    static Result<ClientRecords> load(const StoredState& state);

    ClientRecord* find(ClientId id);
    /// Whether the room may have forgotten a client that has been sending since then.
    bool may_have_expired(Time sending_since) const { return sending_since <= expired_up_to_; }

    /// The client's record, made if it is new, which the next commit will store.
    ClientRecord& edit(ClientId id, const std::string& name, Time now);
    void forget(ClientId id);

    /// Puts the records that have changed into `commit`, and drops those that have expired.
    /// For `every_outcome`, see SequencerLimits.
    void save(Commit& commit, Time now, bool every_outcome);
    /// The last saved commit is durable, up to entry `seq`. Returns the clients with new outcomes.
    std::vector<ClientId> settle(Seq seq);
    /// The last saved commit has failed. Refuses every command that `stored` does not have. The
    /// clients hear of that at entry `told_at`, or without one after the next commit.
    void refuse_unsaved(const ClientRecords& stored, std::optional<Seq> told_at,
                        const Error& cause);

private:
    void expire(Commit& commit, Time now);

    std::unordered_map<ClientId, ClientRecord> clients_;
    std::set<ClientId> changed_;
    /// The counters in the commit under way.
    std::vector<std::pair<ClientId, std::uint64_t>> saving_;
    Time expired_up_to_;
    Time next_sweep_;
    bool expiry_changed_ = false;
};

}  // namespace hanji::server
