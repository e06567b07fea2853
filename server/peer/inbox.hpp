#pragma once

#include <memory>

#include "common/wire/packets.hpp"
#include "server/memory/memory_budget.hpp"
#include "server/peer/job.hpp"

namespace hanji::proto {
class ClientMessage;
}

namespace hanji::server {

/// Makes messages of what one connection sends after its Hello. A large one is parsed by a job.
class Inbox {
public:
    struct Limits {
        std::size_t packet_bytes = max_client_packet_bytes;
        MemoryBudget* memory = nullptr;
    };

    struct Message {
        /// Null if there is none yet.
        std::shared_ptr<const proto::ClientMessage> parsed;
        /// They are valid until the inbox is next called.
        std::string_view bytes;
    };

    Inbox(Limits limits, bool only_reads) : limits_(limits), only_reads_(only_reads) {}

    void feed(std::string_view bytes);
    /// It holds no further whole packet.
    bool needs_input() const { return needs_input_; }
    /// Whether next() may have something to give.
    bool is_ready() const;

    /// An error means that the connection must end.
    Result<Message> next();
    /// Ask for it whenever next() has given no message. `done` is called once that has it.
    std::optional<Job> take_job(std::function<void()> done);

private:
    struct LargePacket;

    Limits limits_;
    bool only_reads_;
    bool needs_input_ = true;
    PacketReader input_;
    std::shared_ptr<LargePacket> large_;
};

}  // namespace hanji::server
