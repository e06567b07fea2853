#pragma once

#include "client/net/client.hpp"
#include "common/artwork/plane_choice.hpp"
#include "common/script/statement.hpp"

namespace hanji {

/// Keeps the layer and the frame of a script or a bot. Those do not foresee their edits, so it
/// waits for the room after one that may add or remove either.
class ScriptSender {
public:
    explicit ScriptSender(Client& client) : client_(client) {}

    /// As Client::send(), to the chosen plane.
    Result<Ticket> send(Command&& command);
    /// The client must have caught up with the room.
    Result<> use(const directive::Use& line);
    PlaneId plane() const { return choice_.plane(client_.view().artwork.structure()); }

private:
    Client& client_;
    PlaneChoice choice_;
};

}  // namespace hanji
