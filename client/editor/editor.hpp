#pragma once

#include "client/editor/state.hpp"

namespace hanji::editor {

/// The editor: input and news from the room go in, frames and commands come out.
class Editor : public App {
public:
    Editor(RoomHandle& room, Workspace& workspace, Options options)
        : state_(room, workspace, std::move(options)) {}

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return std::exchange(state_.requests, {}); }

    void interrupt() override;

    const State& state() const { return state_; }

private:
    void lay_out();

    State state_;
};

}  // namespace hanji::editor
