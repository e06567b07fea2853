#include "tests/support/tmux.hpp"

#include "common/system/environment.hpp"

namespace hanji {

Tmux::Tmux(const Scratch& scratch, const std::string& command, int columns, int rows)
    : folder_(scratch.folder()), socket_(scratch.path(fmt::format("tmux-{:x}", random_id()))) {
    tmux({"new-session", "-d", "-x", std::to_string(columns), "-y", std::to_string(rows),
          command + "; echo \"status $?\"; exec cat"});
    events_ = std::make_unique<Process>(prefixed({"-C", "attach-session"}), folder_);
    while (!events_->read_line().starts_with("%session-changed")) {
    }
}

Tmux::~Tmux() {
    events_.reset();
    Process(prefixed({"kill-server"}), folder_).finish();
}

Words Tmux::prefixed(const Words& command) const {
    Words words = {"tmux", "-u", "-f", "/dev/null", "-S", socket_};
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

std::string Tmux::tmux(const Words& command) const {
    const Finished finished = Process(prefixed(command), folder_).finish();
    if (finished.status != 0) throw std::runtime_error("tmux: " + finished.err);
    return finished.out;
}

void Tmux::press(Words keys) const {
    keys.insert(keys.begin(), "send-keys");
    tmux(keys);
}

void Tmux::await(const std::function<bool(const std::string&)>& holds) {
    try {
        while (!holds(screen())) events_->read_line();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}; the screen shows:\n{}", error.what(), screen()));
    }
}

void Tmux::await_text(std::string_view text) {
    await([&](const std::string& screen) { return screen.find(text) != std::string::npos; });
}

void Tmux::await_no_text(std::string_view text) {
    await([&](const std::string& screen) { return screen.find(text) == std::string::npos; });
}

}  // namespace hanji
