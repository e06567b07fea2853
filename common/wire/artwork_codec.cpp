#include "common/wire/artwork_codec.hpp"

#include "common/wire/canvas_codec.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/log.pb.h"

namespace hanji {
namespace {

void encode_setting(SettingKey key, const std::string& value, proto::Setting& message) {
    message.set_field(static_cast<proto::Setting::Field>(key.field));
    message.set_id(key.id);
    message.set_value(value);
}

/// A field of a later version is kept, so that a copy of the room has it too.
Result<Setting> decode_setting(const proto::Setting& message) {
    const int field = message.field();
    if (field < 1 || field > UINT8_MAX) return fail("a setting is malformed");
    return Setting{{static_cast<Field>(field), message.id()}, message.value()};
}

}  // namespace

void encode(const SettingValues& settings, SettingsField& field) {
    for (const auto& [key, value] : settings) encode_setting(key, value, *field.Add());
}

Result<SettingValues> decode(const SettingsField& field) {
    SettingValues settings;
    for (const proto::Setting& message : field) {
        HANJI_ASSIGN(const Setting setting, decode_setting(message));
        apply(setting, settings);
    }
    return settings;
}

void encode(PlaneId plane, proto::Plane& message) {
    message.set_layer(plane.layer);
    message.set_frame(plane.frame);
}

PlaneId id_of(const proto::Plane& message) {
    return {message.layer(), message.frame()};
}

void encode(const ArtworkChange& change, PaletteWriter& palette, proto::ArtworkChange& message) {
    for (const auto& [key, value] : change.settings)
        encode_setting(key, value, *message.add_settings());
    for (const auto& [plane, diff, rearrangement] : change.edits) {
        proto::ArtworkChange::Edit& edit = *message.add_edits();
        edit.set_layer(plane.layer);
        edit.set_frame(plane.frame);
        encode(diff, palette, *edit.mutable_diff());
        if (rearrangement) encode(*rearrangement, palette, *edit.mutable_rearrangement());
    }
}

Result<std::shared_ptr<const ArtworkChange>> decode(const proto::ArtworkChange& message,
                                                    PaletteReader& palette, std::uint64_t seq) {
    auto change = std::make_shared<ArtworkChange>();
    for (const proto::Setting& setting : message.settings()) {
        HANJI_ASSIGN(change->settings.emplace_back(), decode_setting(setting));
    }
    for (const proto::ArtworkChange::Edit& encoded : message.edits()) {
        PlaneEdit edit{{encoded.layer(), encoded.frame()}};
        HANJI_TRY(decode(encoded.diff(), palette, edit.diff));
        if (encoded.has_rearrangement()) {
            HANJI_ASSIGN(edit.rearrangement, decode(encoded.rearrangement(), palette, seq));
        }
        if ((!change->edits.empty() && edit.plane <= change->edits.back().plane) ||
            (edit.plane != main_plane && (edit.diff.size || edit.diff.blank)))
            return fail("a layer's edit is malformed");
        change->edits.push_back(std::move(edit));
    }
    return change;
}

}  // namespace hanji
