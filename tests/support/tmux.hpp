#pragma once

#include <functional>
#include <memory>

#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace hanji {

/// A shell command in a tmux server of its own. The pane stays when the command ends.
class Tmux {
public:
    Tmux(const Scratch& scratch, const std::string& command, int columns = 80, int rows = 24);
    Tmux(const Tmux&) = delete;
    Tmux& operator=(const Tmux&) = delete;
    ~Tmux();

    /// Runs a tmux command, and returns what it prints.
    std::string tmux(const Words& command) const;
    void press(Words keys) const;
    void type(const std::string& text) const { tmux({"send-keys", "-l", "--", text}); }
    std::string screen() const { return tmux({"capture-pane", "-p"}); }

    /// Looks at the screen whenever tmux reports output, until `holds`. Throws if it never does.
    void await(const std::function<bool(const std::string& screen)>& holds);
    void await_text(std::string_view text);
    void await_no_text(std::string_view text);

private:
    Words prefixed(const Words& command) const;

    std::filesystem::path folder_;
    std::string socket_;
    std::unique_ptr<Process> events_;
};

}  // namespace hanji
