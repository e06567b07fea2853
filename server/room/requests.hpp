#pragma once

#include "common/log/archive.hpp"
#include "common/wire/packets.hpp"

namespace hanji::proto {
class Request;
}

namespace hanji::server {

/// Answers a request from the stored log alone. It may take long, and any thread may call it.
Packet answer(const proto::Request& request, Archive& archive);

Packet text_reply(std::uint64_t request_id, const Result<std::string>& text);
Packet rooms_packet(const std::vector<std::string>& names);
Packet sync_reply(std::uint64_t request_id, Seq seq);

}  // namespace hanji::server
