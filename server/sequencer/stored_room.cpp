#include "server/sequencer/stored_room.hpp"

namespace hanji::server {

Result<StoredRoom> StoredRoom::load(Store& store, const JournalLimits& limits, RoomKinds kinds) {
    HANJI_ASSIGN(const StoredState state, store.state());
    HANJI_ASSIGN(Journal journal, Journal::load(store, state, limits, kinds));
    HANJI_ASSIGN(ClientRecords clients, ClientRecords::load(state));
    return StoredRoom{store.info(), std::move(journal), std::move(clients), store.stored_bytes()};
}

}  // namespace hanji::server
