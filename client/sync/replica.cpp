#include "client/sync/replica.hpp"

#include "common/log/batch_reader.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

Result<> Replica::apply(const SealedBatch& batch, const std::function<void(const Entry&)>& visit,
                        bool with_dots) {
    if (position_ != batch.before) return fail("entry {} came out of order", batch.before.seq + 1);
    const auto take = [&](const Entry& entry) {
        moment_.apply(entry);
        visit(entry);
        return Result<>();
    };
    HANJI_TRY(with_dots ? for_each_entry(batch, take) : hanji::apply(batch, moment_, visit));
    position_ = batch.after;
    return {};
}

Result<> Replica::take_picture(const proto::Snapshot& part) {
    const Position position{part.seq(), part.checksum()};
    if (std::exchange(incoming_position_, position) != position || !incoming_) {
        HANJI_ASSIGN(incoming_, decode_layout(part.picture()));
        incoming_planes_.clear();
    }
    PaletteReader palette(incoming_tiles_);
    HANJI_TRY(decode_part(part.picture(), palette, *incoming_));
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
    const PlaneId id = id_of(part.plane());
    if (!incoming_planes_.contains(id)) {
        if (incoming_planes_.size() == Structure::max_planes) return fail("too many layers came");
        HANJI_ASSIGN(incoming_planes_[id], decode_layout(picture));
    }
    PaletteReader palette(incoming_tiles_);
    return decode_part(picture, palette, incoming_planes_[id]);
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
    incoming_tiles_ = {};
    return true;
}

}  // namespace hanji
