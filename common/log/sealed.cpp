#include "common/log/sealed.hpp"

#include <memory>

#include <xxhash.h>
#include <zstd.h>

#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/log.pb.h"

namespace hanji {
namespace {

std::string compress(const std::string& bytes) {
    constexpr int fastest_level = 1;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, fastest_level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size()));
    return packed;
}

/// Grows its output as it goes, so that a false size in the header reserves nothing.
Result<std::string> decompress(const std::string& packed) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    std::string bytes(4 * packed.size() + 64, '\0');
    for (std::size_t used = 0;;) {
        ZSTD_outBuffer output{bytes.data(), bytes.size(), used};
        const std::size_t status = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(status) != 0) return fail("{}", ZSTD_getErrorName(status));
        used = output.pos;
        if (status == 0) {
            bytes.resize(used);
            return bytes;
        }
        if (used < bytes.size()) return fail("it is cut short");
        if (used >= max_server_packet_bytes) return fail("it unpacks to over {} bytes", used);
        bytes.resize(std::min(2 * used, max_server_packet_bytes));
    }
}

Result<Moment> moment_of(const Checkpoint& checkpoint, bool any_area) {
    HANJI_ASSIGN(const std::string bytes, decompress(checkpoint.bytes));
    proto::Moment message;
    if (!parse_message(bytes, message)) return fail("it is malformed");
    if (message.seq() != checkpoint.seq) return fail("it is of entry {}", message.seq());
    HANJI_ASSIGN(Canvas canvas, decode(message.picture(), any_area));
    if (canvas.hash() != checkpoint.hash) return fail("its cells do not match its hash");
    HANJI_ASSIGN(SettingValues settings, decode(message.settings()));
    Artwork::Planes planes;
    for (const proto::Plane& plane : message.planes()) {
        HANJI_ASSIGN(planes[id_of(plane)], decode(plane.picture()));
    }
    HANJI_ASSIGN(Artwork artwork,
                 Artwork::restore(std::move(canvas), std::move(settings), std::move(planes)));
    return Moment{std::move(artwork), Notes::decode(message.notes())};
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

SealedBatch take_batch(proto::SealedBatch& message) {
    return {{message.first_seq() - 1, message.previous()},
            {message.last_seq(), message.checksum()},
            std::move(*message.mutable_batch())};
}

Checkpoint Checkpoint::of(const Moment& moment, Seq seq) {
    proto::Moment message;
    encode(moment.canvas(), *message.mutable_picture());
    encode(moment.artwork.settings(), *message.mutable_settings());
    for (const auto& [id, cells] : moment.artwork.stored_planes()) {
        proto::Plane& plane = *message.add_planes();
        encode(id, plane);
        encode(cells, *plane.mutable_picture());
    }
    message.set_seq(seq);
    moment.notes.encode(*message.mutable_notes());
    return {seq, moment.canvas().hash(), compress(message.SerializeAsString())};
}

Result<Moment> Checkpoint::unpack(bool any_area) const {
    auto moment = moment_of(*this, any_area);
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
