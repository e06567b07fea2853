#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

/// The editor: input and news from the room go in, frames and commands come out.
class Editor : public App {
public:
    Editor(RoomHandle& room, Workspace& workspace, Options options)
        : context_(room, workspace, std::move(options)) {}

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return std::exchange(context_.requests, {}); }

    void interrupt() override;

    const Context& context() const { return context_; }

private:
    void lay_out();

    Context context_;
};

}  // namespace hanji::editor
