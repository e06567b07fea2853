#pragma once

#include <deque>
#include <random>

#include "client/net/client.hpp"

namespace hanji {

/// Bots whose Nth command draws the Nth character, so that the log shows a command which is lost,
/// repeated or out of order. Its checks throw.
class CountingBots {
public:
    void add(const Address& room);
    Client& operator[](std::size_t index) { return bots_.at(index).client; }

    /// Sends that many commands, each from a random bot, and does not wait for them.
    void send(std::size_t count);
    void sync();
    bool has_edits_in_flight();

    /// Checks the entries since the last call, and that the log has all that was acknowledged.
    void check_log(Archive& archive);
    /// Waits for every command. Each must be in the log, and each bot must show its replay.
    void check_all_is_there(Archive& archive);
    Seq entries_checked() const { return checked_; }

private:
    struct Bot {
        Client client;
        Ticket sent = 0;
        Ticket logged = 0;
    };

    std::deque<Bot> bots_;
    std::minstd_rand random_{1};
    Seq checked_ = 0;
};

}  // namespace hanji
