#pragma once

#include <chrono>
#include <memory>

#include "common/text/line_reader.hpp"

namespace hanji {

/// Another program, spoken to in lines over its stdin and stdout. It is killed with this object.
class Subprocess {
public:
    using Clock = std::chrono::steady_clock;

    /// `command` is a program's path, or else a line for the shell.
    static Result<std::unique_ptr<Subprocess>> start(const std::string& command);
    Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    /// Closes its input, and gives it a moment to end by itself.
    ~Subprocess();

    /// Never waits: a program that has stopped reading is an error.
    Result<> write(std::string_view lines);
    Result<std::string> read_line(Clock::time_point deadline);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    LineReader lines_;
};

}  // namespace hanji
