#pragma once

#include "tests/support/programs.hpp"

namespace hanji {

/// A fixture with a private server, in whose room olga has drawn one cell.
struct PrivateServer : Programs {
    PrivateServer() {
        serve({"--private"});
        owner = last_word(server->read_line());
        script("new 3 1\nput 1 1 o", owner, "olga");
    }

    std::string order(const std::string& word, const std::string& argument = "") const {
        return argument.empty() ? hanji({"admin", owner, word})
                                : hanji({"admin", owner, word, argument});
    }
    std::string invite(const std::string& role) const {
        return lines_of(order("invite", role)).at(0);
    }
    /// Runs a script on a machine of that person's own.
    Finished as(const std::string& machine, const std::string& name, const std::string& room,
                std::string_view lines) const {
        Process process({"XDG_DATA_HOME=" + path(machine).native(), "hanji", "run", "--on", room,
                         "--name", name},
                        folder());
        process.write(lines);
        return process.finish();
    }

    std::string owner;
};

}  // namespace hanji
