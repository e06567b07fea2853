#pragma once

#include "client/net/client.hpp"
#include "common/artwork/plane_choice.hpp"
#include "common/script/statement.hpp"

namespace hanji {

/// Keeps the layer and the frame of a script or a bot. Those do not foresee their edits, so after
/// one that may add or remove either, it waits for the room before it aims the next.
class Steering {
public:
    explicit Steering(Client& client) : client_(client) {}

    /// Gives the command its destination. Send it next.
    Result<> aim(Command& command);
    /// The client must have caught up with the room for these two.
    Result<> use(const directive::Use& line);
    PlaneId plane();

private:
    Client& client_;
    PlaneChoice choice_;
    bool is_behind_ = false;
};

}  // namespace hanji
