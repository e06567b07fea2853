#include "server/sequencer/rules.hpp"

namespace hanji::server {

namespace {

template <class... Change>
void write(const NextEntry& next, ClientRecord& client, Change... change) {
    const std::uint32_t token = next.entry.command.step_token;
    next.history.write(next.entry, std::move(change)...,
                       token != 0 && token == client.step_token ? client.step : 0);
    client.step_token = token;
    client.step = next.entry.step;
}

}  // namespace

void NextEntry::write_step(ClientRecord& client) const {
    write(*this, client);
}

void NextEntry::write_step(ClientRecord& client, ArtworkChange change) const {
    write(*this, client, std::move(change));
}

}  // namespace hanji::server
