#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/system/descriptor.hpp"

namespace hanji {

using Words = std::vector<std::string>;

/// Waits until `descriptor` is readable. It throws after a time that no passing test comes near.
void await_readable(int descriptor);

/// Servers announce their addresses at the ends of lines.
inline std::string last_word(const std::string& line) {
    return line.substr(line.rfind(' ') + 1);
}

struct Finished {
    /// The exit status, or 128 plus the signal.
    int status = 0;
    std::string out;
    std::string err;
};

/// A child process, with pipes for stdin and stdout. It is killed with this object.
class Process {
public:
    /// `folder` is its working folder and its HOME. The project's programs are on its PATH.
    Process(const Words& command, const std::filesystem::path& folder);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int id() const { return id_; }
    void write(std::string_view bytes) const;
    std::string read_line() { return read_until('\n'); }
    /// The result lacks `end`.
    std::string read_until(char end);
    /// Sends lines, and reads one.
    std::string ask(std::string_view lines);
    /// What it has written to stderr so far.
    std::string errors() const;

    /// Waits until stderr has `text`. It throws after a time that no passing test comes near.
    void await_error(std::string_view text) const;

    /// A figure of /proc/PID/status, such as "VmRSS:".
    std::size_t status_kb(std::string_view field) const;

    void signal(int number) const;
    /// Closes its stdin, and waits for its end.
    Finished finish();
    /// Sends SIGTERM, and then does as finish().
    Finished stop();

private:
    int id_ = 0;
    Descriptor in_;
    Descriptor out_;
    Descriptor err_;
    std::string unread_;
};

}  // namespace hanji
