#include "server/sequencer/stored_base.hpp"

#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

constexpr const char* base_key = "base";

void encode_plane(const Base& base, proto::StoredBase& stored) {
    encode(Checkpoint::of({Artwork(base.cells)}, base.seq), *stored.mutable_cells());
    encode(base.size, *stored.mutable_size());
    encode(base.blank, *stored.mutable_blank());
    for (const auto& [id, remnant] : base.remnants) {
        proto::StoredBase::Remnant& encoded = *stored.add_remnants();
        encoded.set_seq(id.seq);
        encoded.set_index(id.index);
        encode(remnant.origin, *encoded.mutable_origin());
        encode(remnant.cells, *encoded.mutable_cells());
    }
}

Result<Base> decode_plane(proto::StoredBase& stored, TilePool& pool) {
    const Checkpoint cells = take_checkpoint(*stored.mutable_cells());
    Base base{{}, cells.seq};
    HANJI_ASSIGN(const Moment moment, cells.unpack(pool, /*any_area=*/true));
    base.cells = moment.canvas();
    HANJI_ASSIGN(base.size, decode(stored.size()));
    HANJI_ASSIGN(base.blank, decode(stored.blank()));
    for (const auto& encoded : stored.remnants()) {
        Remnant& remnant = base.remnants[{encoded.seq(), encoded.index()}];
        remnant.origin = decode(encoded.origin());
        HANJI_ASSIGN(remnant.cells, decode(encoded.cells(), pool, /*any_area=*/true));
    }
    return base;
}

}  // namespace

void save_base(const RoomBase& base, Commit& commit) {
    proto::StoredBase stored;
    encode_plane(base.main, stored);
    for (const auto& [id, plane] : base.others) {
        proto::StoredBase::OtherPlane& other = *stored.add_other_planes();
        other.set_layer(id.layer);
        other.set_frame(id.frame);
        encode_plane(plane, *other.mutable_base());
    }
    encode(base.settings, *stored.mutable_settings());
    commit.state[base_key] = stored.SerializeAsString();
}

Result<RoomBase> load_base(const StoredState& state, TilePool& pool) {
    const auto row = state.find(base_key);
    if (row == state.end()) return RoomBase{};
    proto::StoredBase stored;
    if (!parse_message(row->second, stored))
        return fail(ErrorKind::damaged, "the base of the undo window is damaged");
    RoomBase base;
    HANJI_ASSIGN(base.main, decode_plane(stored, pool));
    for (proto::StoredBase::OtherPlane& other : *stored.mutable_other_planes()) {
        const PlaneId id{other.layer(), other.frame()};
        HANJI_ASSIGN(base.others[id], decode_plane(*other.mutable_base(), pool));
    }
    HANJI_ASSIGN(base.settings, decode(stored.settings()));
    return base;
}

}  // namespace hanji::server
