#include "server/peer/inbox.hpp"

#include "common/wire/arena.hpp"
#include "proto/wire.pb.h"
#include "server/memory/memory_account.hpp"
#include "server/peer/client_message.hpp"

namespace hanji::server {
namespace {

using google::protobuf::Arena;
using Parsed = std::shared_ptr<const proto::ClientMessage>;

/// Up to this size, any message is parsed within a few milliseconds.
constexpr std::size_t small_packet_bytes = std::size_t{64} * 1024;

Result<Parsed> parse(std::string_view packet, bool only_reads) {
    // A packet of tiny messages takes many times its size once it is parsed.
    google::protobuf::ArenaOptions watched;
    watched.block_alloc = [](std::size_t bytes) {
        AllocationWatch::announce(bytes);
        return ::operator new(bytes);
    };
    watched.block_dealloc = [](void* block, std::size_t) { ::operator delete(block); };
    AllocationWatch::announce(packet.size());
    const auto arena = std::make_shared<Arena>(watched);
    auto* message = new_message<proto::ClientMessage>(*arena);
    HANJI_TRY(parse_client_message(packet, only_reads, *message));
    return Parsed(arena, message);
}

}  // namespace

struct Inbox::LargePacket {
    enum class Stage : std::uint8_t { waiting, parsing, parsed, given };

    std::string bytes;
    Stage stage = Stage::waiting;
    Result<Parsed> parsed;
};

void Inbox::feed(std::string_view bytes) {
    input_.feed(bytes);
    needs_input_ = false;
}

bool Inbox::is_ready() const {
    return !needs_input_ && (!large_ || large_->stage >= LargePacket::Stage::parsed);
}

Result<Inbox::Message> Inbox::next() {
    if (large_ && large_->stage == LargePacket::Stage::parsed) {
        large_->stage = LargePacket::Stage::given;
        HANJI_ASSIGN(Parsed parsed, std::exchange(large_->parsed, nullptr));
        return Message{std::move(parsed), large_->bytes};
    }
    if (!is_ready()) return {};
    large_.reset();
    HANJI_ASSIGN(const auto packet, input_.next(limits_.packet_bytes));
    // The buffer of a packet that is on its way may double, and a whole one is copied.
    if (const std::size_t held = packet ? packet->size() : input_.unread().size();
        held > small_packet_bytes)
        HANJI_TRY(MemoryAccount(limits_.memory, MemoryBudget::Use::reading).reserve(held));
    needs_input_ = !packet;
    if (!packet) return {};
    if (packet->size() > small_packet_bytes) {
        large_ = std::make_shared<LargePacket>(LargePacket{std::string(*packet)});
        return {};
    }
    HANJI_ASSIGN(Parsed parsed, parse(*packet, only_reads_));
    return Message{std::move(parsed), *packet};
}

std::optional<Job> Inbox::take_job(std::function<void()> done) {
    if (!large_ || large_->stage != LargePacket::Stage::waiting) return std::nullopt;
    large_->stage = LargePacket::Stage::parsing;
    return Job{Job::Kind::computing, [large = large_, memory = limits_.memory,
                                      only_reads = only_reads_, done = std::move(done)](Archive&) {
                   large->parsed = MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
                       return parse(large->bytes, only_reads);
                   });
                   return [large, done] {
                       large->stage = LargePacket::Stage::parsed;
                       done();
                   };
               }};
}

}  // namespace hanji::server
