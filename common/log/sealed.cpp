#include "common/log/sealed.hpp"

#include <xxhash.h>

#include "common/log/compressed_message.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

Result<Moment> moment_of(const Checkpoint& checkpoint, TilePool& pool, bool any_area) {
    PictureMerger picture(pool, any_area);
    Artwork::Planes planes;
    std::optional<PictureMerger> plane;
    proto::Moment part;
    proto::Moment rest;
    const auto take_part = [&]() -> Result<> {
        if (part.has_picture()) return picture.add(part.picture());
        if (part.planes().empty()) {
            rest.MergeFrom(part);
            return {};
        }
        const PlaneId id = id_of(part.planes(0));
        if (!planes.contains(id)) plane.emplace(pool, /*any_area=*/false);
        if (planes.size() > Structure::max_planes) return fail("it has too many layers");
        HANJI_TRY(plane->add(part.planes(0).picture()));
        planes[id] = plane->canvas().value_or(Canvas());
        return {};
    };
    HANJI_TRY(read_compressed(checkpoint.bytes, part, take_part));
    if (rest.seq() != checkpoint.seq) return fail("it is of entry {}", rest.seq());
    const std::optional<Canvas>& canvas = picture.canvas();
    if (!canvas || canvas->hash() != checkpoint.hash)
        return fail("its cells do not match its hash");
    HANJI_ASSIGN(SettingValues settings, decode(rest.settings()));
    HANJI_ASSIGN(Artwork artwork,
                 Artwork::restore(*canvas, std::move(settings), std::move(planes)));
    return Moment{std::move(artwork), Notes::decode(rest.notes())};
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

void encode(const SealedBatch& batch, proto::SealedBatch& message) {
    message.set_first_seq(batch.before.seq + 1);
    message.set_last_seq(batch.after.seq);
    message.set_previous(batch.before.checksum);
    message.set_checksum(batch.after.checksum);
    message.set_batch(batch.bytes);
}

Packet packet_of(SealedBatch batch) {
    // The batch's bytes are the last field of the last field, so all the rest can go before them.
    std::string bytes = std::exchange(batch.bytes, {});
    proto::SealedBatch positions;
    encode(batch, positions);
    const std::string inner = positions.SerializeAsString() +
                              start_of_field(proto::SealedBatch::kBatchFieldNumber, bytes.size());
    const std::string outer =
        start_of_field(proto::ServerMessage::kBatchFieldNumber, inner.size() + bytes.size()) +
        inner;
    return make_packet(outer, std::move(bytes));
}

SealedBatch take_batch(proto::SealedBatch& message) {
    return {{message.first_seq() - 1, message.previous()},
            {message.last_seq(), message.checksum()},
            std::move(*message.mutable_batch())};
}

Checkpoint Checkpoint::of(const Moment& moment, Seq seq) {
    MessageCompressor compressor;
    encode_in_parts(moment.canvas(), [&](proto::Picture& picture) {
        proto::Moment part;
        part.mutable_picture()->Swap(&picture);
        compressor.add(part);
    });
    for (const auto& [id, cells] : moment.artwork.stored_planes()) {
        encode_in_parts(cells, [&, plane = id](proto::Picture& picture) {
            proto::Moment part;
            encode(plane, *part.add_planes());
            part.mutable_planes(0)->mutable_picture()->Swap(&picture);
            compressor.add(part);
        });
    }
    proto::Moment rest;
    rest.set_seq(seq);
    encode(moment.artwork.settings(), *rest.mutable_settings());
    moment.notes.encode(*rest.mutable_notes());
    compressor.add(rest);
    return {seq, moment.canvas().hash(), std::move(compressor).finish()};
}

Result<Moment> Checkpoint::unpack() const {
    TilePool pool;
    return unpack(pool);
}

Result<Moment> Checkpoint::unpack(TilePool& pool, bool any_area) const {
    auto moment = moment_of(*this, pool, any_area);
    if (moment) return moment;
    return fail(ErrorKind::damaged, "the checkpoint at entry {} is damaged: {}", seq,
                moment.error().message);
}

void encode(const Checkpoint& checkpoint, proto::Checkpoint& message) {
    message.set_seq(checkpoint.seq);
    message.set_hash(checkpoint.hash);
    message.set_moment(checkpoint.bytes);
}

Checkpoint take_checkpoint(proto::Checkpoint& message) {
    return {message.seq(), message.hash(), std::move(*message.mutable_moment())};
}

}  // namespace hanji
