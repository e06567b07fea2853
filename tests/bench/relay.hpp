#pragma once

#include "tests/bench/boards.hpp"

namespace hanji::bench {

/// The least that any durable board must do, as a process of its own. It writes the bytes of its
/// first connection to a file that is already allocated, syncs that, and sends them to every
/// connection. It reads none of them, and keeps no canvas.
class Relay {
public:
    static constexpr std::string_view flag = "--relay";
    static int run_process();

    explicit Relay(const Bench& bench);
    /// Its writer sends ready-made edits, `per_write` at a time.
    std::unique_ptr<Board> board(std::size_t per_write) const;

private:
    Process process_;
    Endpoint endpoint_;
};

}  // namespace hanji::bench
