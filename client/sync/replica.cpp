#include "client/sync/replica.hpp"

#include "common/log/batch_reader.hpp"
#include "common/wire/canvas_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

Result<> Replica::apply(const SealedBatch& batch, const std::function<void(const Entry&)>& visit) {
    if (position_ != batch.before) return fail("entry {} came out of order", batch.before.seq + 1);
    HANJI_ASSIGN(BatchReader reader, BatchReader::open(batch));
    for (;;) {
        HANJI_ASSIGN(const bool found, reader.next(entry_));
        if (!found) break;
        moment_.apply(entry_);
        visit(entry_);
    }
    position_ = batch.after;
    return {};
}

Result<bool> Replica::apply(const proto::Snapshot& part) {
    const Position position{part.seq(), part.checksum()};
    if (std::exchange(incoming_position_, position) == position && incoming_) {
        HANJI_TRY(decode_part(part.picture(), *incoming_));
    } else {
        HANJI_ASSIGN(incoming_, decode(part.picture()));
    }
    if (const auto& stencils = part.picture().stencils(); !stencils.empty()) {
        const Rect tiles = incoming_->tiles();
        const proto::Stencil& newest = *stencils.rbegin();
        incoming_percent_ = static_cast<int>(
            100 * (std::int64_t{newest.row()} * tiles.width() + newest.column()) / tiles.area());
    }
    if (!part.last()) return false;
    moment_ = {*std::exchange(incoming_, std::nullopt), Notes::decode(part.notes())};
    position_ = position;
    return true;
}

}  // namespace hanji
