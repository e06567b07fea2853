#pragma once

#include <cstdint>
#include <string>

#include "common/base/result.hpp"
#include "common/canvas/tile_pool.hpp"
#include "common/log/moment.hpp"
#include "common/wire/packets.hpp"

// The log's contents in the form in which they are stored and sent.
namespace hanji {

namespace proto {
class Checkpoint;
class SealedBatch;
}  // namespace proto

/// A place between two batches. Equal positions stand for equal logs up to there.
struct Position {
    Seq seq = 0;
    std::uint64_t checksum = 0;

    friend bool operator==(Position, Position) = default;
};

/// The version of a room's file. It rises when the room first holds an entry that the programs of
/// the version before would misread.
enum class RoomFormat : std::uint8_t { cells = 1, rearrangements, artwork, newest = artwork };

/// Entries that were committed together.
struct SealedBatch {
    Position before;
    Position after;
    /// A serialized proto::Batch.
    std::string bytes;
};

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed);

void encode(const SealedBatch& batch, proto::SealedBatch& message);
/// The ServerMessage that has the batch. A batch that is moved here gives its bytes to the packet.
Packet packet_of(SealedBatch batch);
/// Takes the bytes out of `message`.
SealedBatch take_batch(proto::SealedBatch& message);

/// The room as it was after an entry, compressed.
struct Checkpoint {
    Seq seq = 0;
    std::uint64_t hash = 0;
    std::string bytes;

    static Checkpoint of(const Moment& moment, Seq seq);
    /// Fails unless the cells come out with the right hash. For `any_area`, see decode_layout().
    Result<Moment> unpack(TilePool& pool, bool any_area = false) const;
    Result<Moment> unpack() const;
};

void encode(const Checkpoint& checkpoint, proto::Checkpoint& message);
Checkpoint take_checkpoint(proto::Checkpoint& message);

}  // namespace hanji
