#include "server/cluster/forwarding.hpp"

#include "common/wire/command_list.hpp"
#include "common/wire/error_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

void Forwarding::add(Message message) {
    bytes_ += weight_of(messages_.emplace_back(std::move(message)));
}

bool Forwarding::add_commands(const proto::Commands& commands, std::string_view message) {
    confirmed_ = std::max(confirmed_, commands.settled());
    auto& refusals = outcomes_.refusals;
    while (!refusals.empty() && refusals.front().ticket <= confirmed_) refusals.pop_front();

    const Ticket last = commands.first_counter() + count_commands(commands) - 1;
    if (last < commands.first_counter() || last <= outcomes_.settled) return false;
    add({std::string(message), last});
    return true;
}

void Forwarding::add_order(std::uint64_t request_id, std::string_view message) {
    add({.bytes = std::string(message), .request_id = request_id});
}

void Forwarding::settle(const proto::Outcome& outcome, Seq seq) {
    if (outcome.settled() <= outcomes_.settled) return;
    auto& refusals = outcomes_.refusals;
    for (const proto::Refusal& refusal : outcome.refusals()) {
        if (refusal.counter() > outcomes_.settled) refusals.push_back(decode(refusal));
    }
    // A client may have only this many unsettled commands, so it knows the older refusals.
    while (refusals.size() > max_unsettled_commands) refusals.pop_front();
    outcomes_.settled = outcome.settled();
    outcomes_.settled_at = seq;
    std::erase_if(messages_, [&](const Message& message) {
        const bool is_settled =
            message.last_command != 0 && message.last_command <= outcomes_.settled;
        if (is_settled) bytes_ -= weight_of(message);
        return is_settled;
    });
}

bool Forwarding::answer_order(std::uint64_t request_id) {
    const auto found = std::ranges::find_if(messages_, [&](const Message& message) {
        return message.last_command == 0 && message.request_id == request_id;
    });
    if (found == messages_.end()) return false;
    bytes_ -= weight_of(*found);
    messages_.erase(found);
    return true;
}

std::vector<std::string> Forwarding::unanswered() const {
    std::vector<std::string> messages;
    proto::ClientMessage parsed;
    for (const Message& message : messages_) {
        parse_message(message.bytes, parsed);
        if (parsed.has_commands() && parsed.commands().first_counter() <= outcomes_.settled) {
            proto::Commands& commands = *parsed.mutable_commands();
            const Ticket settled = outcomes_.settled - commands.first_counter() + 1;
            drop_first_commands(static_cast<int>(settled), commands);
        }
        messages.push_back(parsed.SerializeAsString());
    }
    return messages;
}

}  // namespace hanji::server
