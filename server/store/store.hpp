#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/log/archive.hpp"
#include "common/log/footprint.hpp"

namespace hanji::server {

/// What a room keeps beside its log, by key.
using StoredState = std::map<std::string, std::string>;

/// What a store keeps with each value, to find damage.
inline std::uint64_t state_checksum(std::string_view key, std::string_view value) {
    return checksum_of(value, checksum_of(key, 0));
}

/// Everything that one transaction makes durable.
struct Commit {
    /// The entry that the log must end at, or the commit fails as `fenced`.
    Seq after = 0;
    std::optional<SealedBatch> batch;
    Footprint footprint;
    /// The oldest format that can hold the batch.
    RoomFormat format = RoomFormat::cells;
    std::optional<Checkpoint> checkpoint;
    /// The next checkpoint replaces this one.
    bool checkpoint_is_provisional = false;
    /// A key without a value is erased.
    std::map<std::string, std::optional<std::string>> state;

    /// Roughly what it takes in a store.
    std::size_t bytes() const {
        constexpr std::size_t besides_content = 64;
        std::size_t sum = besides_content + (batch ? batch->bytes.size() : 0) +
                          (checkpoint ? checkpoint->bytes.size() : 0);
        for (const auto& [key, value] : state) sum += value ? value->size() : 0;
        return sum;
    }
};

/// Holds one room. Only one thread at a time may call the members that Store adds to Archive.
class Store : public Archive {
public:
    virtual Result<StoredState> state() = 0;
    /// What the room takes on disk.
    virtual std::size_t stored_bytes() = 0;

    /// On success, all of the commit is in the room and survives a crash. After a failure of the
    /// kind `unavailable`, all of it or none is there, and only opening the room again tells which.
    /// After any other, what the store now reads is final.
    virtual Result<> append(const Commit& commit) = 0;

    /// Fails as `unavailable` if this is no longer the room that its name leads to. Unlike the
    /// other members, it does not wait for a disk.
    virtual Result<> check_in_place() { return {}; }
    /// Whether prepare() would make the next commits quicker. It does not wait for a disk either.
    virtual bool wants_preparing() { return false; }
    virtual void prepare() {}
    /// Nobody is waiting for a commit: a good time for housekeeping.
    virtual void tidy_up() {}
};

}  // namespace hanji::server
