#include "server/peer/client_message.hpp"

#include "common/wire/command_list.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

Result<> parse_client_message(std::string_view packet, bool only_reads,
                              proto::ClientMessage& message) {
    if (!parse_message(packet, message))
        return fail("a packet is no ClientMessage, or has text that is not UTF-8");
    if (message.has_hello()) return fail("a connection has only one Hello");
    if (message.kind_case() == proto::ClientMessage::KIND_NOT_SET)
        return fail(ErrorKind::unsupported, "this server does not know that message; upgrade it");
    if (!message.has_commands()) return {};

    constexpr std::uint64_t max_counter = std::uint64_t{1} << 62;
    const std::uint64_t first = message.commands().first_counter();
    if (first == 0 || first > max_counter)
        return fail("commands are counted from 1, not {}", first);
    if (only_reads) return fail(ErrorKind::forbidden, "this connection may only read");
    return check_shape(message.commands());
}

}  // namespace hanji::server
