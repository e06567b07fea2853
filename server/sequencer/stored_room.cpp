#include "server/sequencer/stored_room.hpp"

#include "server/store/stored_stats.hpp"

namespace hanji::server {

Result<StoredRoom> StoredRoom::load(Store& store, const JournalLimits& limits, RoomKinds kinds) {
    MemoryAccount memory(limits.memory, MemoryBudget::Use::reading);
    HANJI_ASSIGN(StoredState state, memory.watch([&] { return store.state(); }));
    HANJI_ASSIGN(Journal journal,
                 memory.watch([&] { return Journal::load(store, state, limits, kinds); }));
    HANJI_ASSIGN(ClientRecords clients, ClientRecords::load(state));
    const Seq counted = load_stats(state[stats_key], journal.seq()).value_or(PackedStats{}).seq;
    return StoredRoom{store.info(), std::move(journal), std::move(clients), store.stored_bytes(),
                      counted};
}

}  // namespace hanji::server
