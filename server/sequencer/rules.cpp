#include "server/sequencer/rules.hpp"

namespace hanji::server {

void NextEntry::write_step(ClientRecord& client) const {
    const std::uint32_t token = entry.command.step_token;
    history.write(entry, token != 0 && token == client.step_token ? client.step : 0);
    client.step_token = token;
    client.step = entry.step;
}

}  // namespace hanji::server
