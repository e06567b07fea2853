#pragma once

#include "client/net/client.hpp"
#include "common/artwork/plane_choice.hpp"
#include "common/script/brush_kit.hpp"
#include "common/script/statement.hpp"

namespace hanji {

/// Sends the commands of a script or a bot, with the pen, brush, step, layer and frame that it has
/// chosen. Their clients do not predict edits, so it waits for the room after a command that may
/// add or remove a layer or a frame.
class ScriptSender {
public:
    explicit ScriptSender(Client& client) : client_(client) {}

    /// As Client::send().
    Result<Ticket> send(Command&& command);
    /// The client must have caught up with the room.
    Result<> use(const directive::Use& line);
    PlaneId plane() const { return choice_.plane(client_.view().artwork.structure()); }

    /// The commands between these two are one step.
    void begin_step() { open_step_ = ++steps_begun_; }
    void end_step() { open_step_ = 0; }
    bool is_in_step() const { return open_step_ != 0; }

    Style pen;
    BrushKit brushes;

private:
    Client& client_;
    PlaneChoice choice_;
    std::uint32_t steps_begun_ = 0;
    std::uint32_t open_step_ = 0;
};

}  // namespace hanji
