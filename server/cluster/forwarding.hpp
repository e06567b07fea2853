#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/peer/outcomes.hpp"

namespace hanji::proto {
class Commands;
class Outcome;
}  // namespace hanji::proto

namespace hanji::server {

/// The commands and orders of one connection that no owner has answered yet. A follower keeps them
/// for the next owner, as the client would, so that the client need not notice the change.
class Forwarding {
public:
    /// The client knows the outcomes up to `settled`.
    explicit Forwarding(Ticket settled) : confirmed_(settled), outcomes_{settled} {}

    /// `message` is the serialized ClientMessage. Returns whether the owner needs it.
    bool add_commands(const proto::Commands& commands, std::string_view message);
    void add_order(std::uint64_t request_id, std::string_view message);

    /// The outcome holds from entry `seq` on.
    void settle(const proto::Outcome& outcome, Seq seq);
    /// Returns whether that order was waiting for its reply.
    bool answer_order(std::uint64_t request_id);

    /// In order, and without any command that is settled.
    std::vector<std::string> unanswered() const;
    bool empty() const { return messages_.empty(); }
    /// About the memory that they take.
    std::size_t bytes() const { return bytes_; }

    const Outcomes& outcomes() const { return outcomes_; }
    /// Up to here the client knows the outcomes, so the room may forget its refusals.
    Ticket confirmed() const { return confirmed_; }

private:
    struct Message {
        std::string bytes;
        /// 0 for an order.
        Ticket last_command = 0;
        std::uint64_t request_id = 0;
    };

    void add(Message message);
    static std::size_t weight_of(const Message& message) {
        return sizeof message + message.bytes.size();
    }

    std::vector<Message> messages_;
    std::size_t bytes_ = 0;
    Ticket confirmed_;
    Outcomes outcomes_;
};

}  // namespace hanji::server
