#include "server/sequencer/stored_base.hpp"

#include "common/wire/canvas_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

constexpr const char* base_key = "base";

}  // namespace

void save_base(const Base& base, Commit& commit) {
    proto::StoredBase stored;
    encode(Checkpoint::of({base.cells}, base.seq), *stored.mutable_cells());
    encode(base.size, *stored.mutable_size());
    encode(base.blank, *stored.mutable_blank());
    for (const auto& [id, remnant] : base.remnants) {
        proto::StoredBase::Remnant& encoded = *stored.add_remnants();
        encoded.set_seq(id.seq);
        encoded.set_index(id.index);
        encode(remnant.origin, *encoded.mutable_origin());
        encode(remnant.cells, *encoded.mutable_cells());
    }
    commit.state[base_key] = stored.SerializeAsString();
}

Result<Base> load_base(const StoredState& state) {
    const auto row = state.find(base_key);
    if (row == state.end()) return Base{};
    proto::StoredBase stored;
    if (!parse_message(row->second, stored))
        return fail(ErrorKind::damaged, "the base of the undo window is damaged");
    const Checkpoint cells = take_checkpoint(*stored.mutable_cells());
    Base base{{}, cells.seq};
    HANJI_ASSIGN(const Moment moment, cells.unpack(/*any_area=*/true));
    base.cells = moment.canvas;
    HANJI_ASSIGN(base.size, decode(stored.size()));
    HANJI_ASSIGN(base.blank, decode(stored.blank()));
    for (const auto& encoded : stored.remnants()) {
        Remnant& remnant = base.remnants[{encoded.seq(), encoded.index()}];
        remnant.origin = decode(encoded.origin());
        HANJI_ASSIGN(remnant.cells, decode(encoded.cells(), /*any_area=*/true));
    }
    return base;
}

}  // namespace hanji::server
