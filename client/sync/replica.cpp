#include "client/sync/replica.hpp"

#include "common/log/batch_reader.hpp"
#include "common/wire/artwork_codec.hpp"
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

Result<> Replica::take_picture(const proto::Snapshot& part) {
    const Position position{part.seq(), part.checksum()};
    if (std::exchange(incoming_position_, position) == position && incoming_) {
        HANJI_TRY(decode_part(part.picture(), *incoming_));
    } else {
        HANJI_ASSIGN(incoming_, decode(part.picture()));
        incoming_planes_.clear();
    }
    if (const auto& stencils = part.picture().stencils(); !stencils.empty()) {
        const Rect tiles = incoming_->tiles();
        const proto::Stencil& newest = *stencils.rbegin();
        incoming_percent_ = static_cast<int>(
            100 * (std::int64_t{newest.row()} * tiles.width() + newest.column()) / tiles.area());
    }
    return {};
}

Result<> Replica::take_plane(const proto::Snapshot& part) {
    if (!incoming_ || incoming_position_ != Position{part.seq(), part.checksum()})
        return fail("a layer came out of order");
    const proto::Picture& picture = part.plane().picture();
    if (const auto begun = incoming_planes_.find(id_of(part.plane()));
        begun != incoming_planes_.end())
        return decode_part(picture, begun->second);
    if (incoming_planes_.size() == Structure::max_planes) return fail("too many layers came");
    HANJI_ASSIGN(incoming_planes_[id_of(part.plane())], decode(picture));
    return {};
}

Result<bool> Replica::apply(const proto::Snapshot& part) {
    HANJI_TRY(part.has_plane() ? take_plane(part) : take_picture(part));
    if (!part.last()) return false;
    HANJI_ASSIGN(SettingValues settings, decode(part.settings()));
    HANJI_ASSIGN(Artwork artwork,
                 Artwork::restore(std::exchange(incoming_, std::nullopt).value_or(Canvas()),
                                  std::move(settings), std::exchange(incoming_planes_, {})));
    moment_ = {std::move(artwork), Notes::decode(part.notes())};
    position_ = incoming_position_;
    return true;
}

}  // namespace hanji
