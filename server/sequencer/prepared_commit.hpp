#pragma once

#include "server/history/room_writes.hpp"
#include "server/memory/memory_budget.hpp"
#include "server/store/store.hpp"

namespace hanji::server {

/// A checkpoint and a base of the undo window, still to be encoded. They save reading the log from
/// its start, and a room is whole without them.
struct Summaries {
    std::optional<Moment> checkpoint;
    Seq checkpoint_seq = 0;
    bool checkpoint_is_provisional = false;
    std::optional<RoomBase> base;

    /// Whether encoding them would hold a commit up.
    bool are_large() const;
    void add_to(Commit& commit) const;
};

struct Receipt {
    /// The commit's batch as clients get it, or null.
    Packet batch;
    /// 0 if it had none.
    std::size_t checkpoint_bytes = 0;
    std::size_t stored_bytes = 0;
};

/// A commit whose slow parts are still to be done, which any thread may do.
struct PreparedCommit {
    Commit commit;
    Summaries summaries;
    /// For the copies that are made of the batch on its way.
    std::vector<MemoryBudget::Reservation> memory;

    /// Whether storing it takes much longer than a sync.
    bool is_large() const;
    Result<Receipt> save_to(Store& store) &&;
};

}  // namespace hanji::server
