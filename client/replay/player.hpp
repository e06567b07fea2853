#pragma once

#include "client/replay/tape.hpp"
#include "client/view/app.hpp"
#include "client/view/viewport.hpp"

namespace hanji {

/// Shows a recording in the terminal.
class Player : public App {
public:
    Player(Archive& archive, double speed) : tape_(archive, speed) {}

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override { return tape_.deadline(); }
    TerminalRequests take_requests() override { return std::exchange(requests_, {}); }

private:
    void report(const Result<>& result);

    Tape tape_;
    Viewport viewport_;
    Time now_;
    Size screen_;
    bool started_ = false;
    std::string trouble_;
    TerminalRequests requests_;
};

}  // namespace hanji
