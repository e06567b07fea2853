#pragma once

#include "common/log/archive.hpp"
#include "common/wire/packets.hpp"
#include "server/memory/memory_budget.hpp"
#include "server/peer/hello.hpp"

namespace hanji::proto {
class Request;
}

// The packets that a server makes for one connection alone.
namespace hanji::server {

/// Answers a request from the stored log alone. It may take long, and any thread may call it.
/// If it `refuses_layers`, batches that have any are an error. It fails, in place of
/// giving such a reply, only if the store is unavailable.
Result<Packet> answer(const proto::Request& request, Archive& archive, bool refuses_layers = false,
                      MemoryBudget* memory = nullptr);

Packet text_reply(std::uint64_t request_id, const Result<std::string>& text);
Packet sync_reply(std::uint64_t request_id, Seq seq);

Packet welcome_packet(const RoomInfo& room, PeerId id, Role role, Time now, bool is_node);
/// The Welcome for a connection that only lists the rooms.
Packet rooms_packet(const std::vector<std::string>& names);
/// The Welcome for a connection that uploads a room.
Packet upload_packet();
Packet heartbeat_packet();
/// Tells a client why its connection ends.
Packet failure_packet(const Error& cause);

}  // namespace hanji::server
