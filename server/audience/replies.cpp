#include "server/audience/replies.hpp"

#include "common/log/stats_codec.hpp"
#include "common/wire/capabilities.hpp"
#include "common/wire/cell_codec.hpp"
#include "common/wire/error_codec.hpp"
#include "proto/wire.pb.h"
#include "server/memory/memory_account.hpp"

namespace hanji::server {
namespace {

Result<> answer_batches(const proto::Request::Batches& request, Archive& archive,
                        proto::Reply& reply) {
    std::optional<Point> touching;
    if (request.has_touching()) touching = decode(request.touching());
    HANJI_ASSIGN(const auto page, archive.batches(request.after(), touching));
    for (const SealedBatch& batch : page) encode(batch, *reply.add_batches());
    return {};
}

Result<> answer_checkpoint(Seq seq, Archive& archive, proto::Reply& reply) {
    HANJI_ASSIGN(const auto checkpoint, archive.checkpoint_at(seq));
    if (checkpoint) encode(*checkpoint, *reply.mutable_checkpoint());
    return {};
}

Result<> answer_stats(Seq seq, Archive& archive, proto::Reply& reply) {
    HANJI_ASSIGN(PackedStats packed, pack_stats_at(archive, seq));
    reply.mutable_stats()->set_seq(packed.seq);
    reply.mutable_stats()->set_stats(std::move(packed.bytes));
    return {};
}

Result<> fill_reply(const proto::Request& request, Archive& archive, proto::Reply& reply) {
    switch (request.kind_case()) {
        case proto::Request::kBatches: return answer_batches(request.batches(), archive, reply);
        case proto::Request::kCheckpoint:
            return answer_checkpoint(request.checkpoint().seq(), archive, reply);
        case proto::Request::kStats: return answer_stats(request.stats().seq(), archive, reply);
        default:
            return fail(ErrorKind::unsupported,
                        "this server does not know that request; upgrade it");
    }
}

bool has_layers(const proto::SealedBatch& sealed) {
    proto::Batch batch;
    return parse_message(sealed.batch(), batch) &&
           std::ranges::any_of(batch.details(), &proto::Detail::has_change);
}

proto::Welcome& start_welcome(proto::ServerMessage& message) {
    proto::Welcome& welcome = *message.mutable_welcome();
    welcome.set_version(protocol_version);
    welcome.mutable_capabilities()->Add(own_capabilities.begin(), own_capabilities.end());
    return welcome;
}

}  // namespace

Result<Packet> answer(const proto::Request& request, Archive& archive, bool refuses_layers,
                      MemoryBudget* memory) {
    proto::ServerMessage message;
    proto::Reply& reply = *message.mutable_reply();
    auto filled = MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
        // The packet is another copy.
        return fill_reply(request, archive, reply).map([&] {
            AllocationWatch::announce(reply.ByteSizeLong());
        });
    });
    if (!filled && filled.error().kind == ErrorKind::unavailable) return fail(filled.error());
    if (refuses_layers && std::ranges::any_of(reply.batches(), has_layers)) {
        filled = fail(ErrorKind::unsupported,
                      "the room has layers, frames or credits, which this version would leave out; "
                      "upgrade Hanji");
    }
    if (!filled) {
        reply.Clear();
        encode(filled.error(), reply);
    }
    reply.set_id(request.id());
    return make_packet(message);
}

Packet text_reply(std::uint64_t request_id, const Result<std::string>& text) {
    proto::ServerMessage message;
    message.mutable_reply()->set_id(request_id);
    if (text) message.mutable_reply()->set_text(*text);
    if (!text) encode(text.error(), *message.mutable_reply());
    return make_packet(message);
}

Packet welcome_packet(const RoomInfo& room, PeerId id, Role role, Time now, bool is_node) {
    proto::ServerMessage message;
    proto::Welcome& welcome = start_welcome(message);
    if (is_node) welcome.add_capabilities(proto::CAPABILITY_NODE);
    welcome.set_room_id(room.id);
    welcome.set_warning(room.warning);
    welcome.set_time_ms(to_ms(now));
    welcome.set_person_id(id);
    welcome.set_role(static_cast<std::uint32_t>(role) + 1);
    return make_packet(message);
}

Packet rooms_packet(const std::vector<std::string>& names) {
    proto::ServerMessage message;
    start_welcome(message).mutable_rooms()->Add(names.begin(), names.end());
    return make_packet(message);
}

Packet upload_packet() {
    proto::ServerMessage message;
    start_welcome(message).add_capabilities(proto::CAPABILITY_UPLOAD);
    return make_packet(message);
}

Packet heartbeat_packet() {
    proto::ServerMessage message;
    message.mutable_heartbeat();
    return make_packet(message);
}

Packet failure_packet(const Error& cause) {
    proto::ServerMessage message;
    encode(cause, *message.mutable_failure());
    return make_packet(message);
}

Packet sync_reply(std::uint64_t request_id, Seq seq) {
    proto::ServerMessage message;
    message.mutable_reply()->set_id(request_id);
    message.mutable_reply()->set_seq(seq);
    return make_packet(message);
}

}  // namespace hanji::server
