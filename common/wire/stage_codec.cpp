#include "common/wire/stage_codec.hpp"

#include "common/wire/canvas_codec.hpp"
#include "common/wire/command_codec.hpp"
#include "proto/log.pb.h"

namespace hanji {
namespace {

using CarryField = google::protobuf::RepeatedPtrField<proto::Carry>;

void encode_carries(const std::vector<Carry>& carries, CarryField& field) {
    for (const Carry& carry : carries) {
        proto::Carry& message = *field.Add();
        encode(carry.from.origin(), *message.mutable_from());
        encode(carry.from.size(), *message.mutable_size());
        encode(carry.to, *message.mutable_to());
        message.set_mirror(carry.mirror ? 1 + static_cast<int>(*carry.mirror) : 0);
    }
}

Result<std::vector<Carry>> decode_carries(const CarryField& field) {
    constexpr Rect any_canvas = Rect::of({max_canvas_side, max_canvas_side});
    std::vector<Carry> carries;
    for (const proto::Carry& message : field) {
        HANJI_ASSIGN(const Size size, decode(message.size()));
        Carry carry{Rect::at(decode(message.from()), size), decode(message.to())};
        if (message.mirror() > 2 || !any_canvas.contains(carry.from | carry.landing()))
            return fail("a carry is out of range");
        if (message.mirror() != 0) carry.mirror = static_cast<Axis>(message.mirror() - 1);
        carries.push_back(carry);
    }
    return carries;
}

Result<Stage> decode_stage(const proto::Stage& message, PaletteReader& palette, std::uint64_t seq) {
    if (!proto::Stage::Kind_IsValid(message.kind()) || message.index() >= max_canvas_side ||
        message.reverses_seq() >= seq ||
        (message.reverses_seq() == 0 && message.restored_size() > 0))
        return fail("a stage is malformed");
    Stage stage{.kind = static_cast<Stage::Kind>(message.kind()),
                .index = static_cast<int>(message.index()),
                .reverses = {message.reverses_seq(), message.reverses_index()},
                .is_optional = message.is_optional()};
    HANJI_ASSIGN(stage.carries, decode_carries(message.carries()));
    HANJI_ASSIGN(stage.restored, decode_carries(message.restored()));
    HANJI_TRY(decode(message.writes(), palette, stage.writes));
    if (stage.writes.size || stage.writes.blank) return fail("a stage is malformed");
    for (const proto::Command& command : message.inverse())
        HANJI_TRY(decode(command, stage.inverse.emplace_back()));
    return stage;
}

}  // namespace

void encode(const Rearrangement& rearrangement, PaletteWriter& palette,
            proto::Rearrangement& message) {
    for (const Stage& stage : rearrangement.stages) {
        proto::Stage& encoded = *message.add_stages();
        encoded.set_kind(static_cast<proto::Stage::Kind>(stage.kind));
        encoded.set_index(stage.index);
        encode_carries(stage.carries, *encoded.mutable_carries());
        encode_carries(stage.restored, *encoded.mutable_restored());
        if (!stage.writes.empty()) encode(stage.writes, palette, *encoded.mutable_writes());
        encoded.set_reverses_seq(stage.reverses.seq);
        encoded.set_reverses_index(stage.reverses.index);
        for (const Command& command : stage.inverse) encode(command, *encoded.add_inverse());
        encoded.set_is_optional(stage.is_optional);
    }
    if (!rearrangement.writes.empty())
        encode(rearrangement.writes, palette, *message.mutable_writes());
    if (rearrangement.at_least != Size{})
        encode(rearrangement.at_least, *message.mutable_at_least());
}

Result<std::shared_ptr<const Rearrangement>> decode(const proto::Rearrangement& message,
                                                    PaletteReader& palette, std::uint64_t seq) {
    auto rearrangement = std::make_shared<Rearrangement>();
    for (const proto::Stage& stage : message.stages()) {
        HANJI_ASSIGN(rearrangement->stages.emplace_back(), decode_stage(stage, palette, seq));
    }
    HANJI_TRY(decode(message.writes(), palette, rearrangement->writes));
    if (message.has_at_least()) {
        HANJI_ASSIGN(rearrangement->at_least, decode(message.at_least()));
    }
    return rearrangement;
}

}  // namespace hanji
