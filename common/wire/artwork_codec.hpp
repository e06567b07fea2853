#pragma once

#include "common/artwork/artwork.hpp"
#include "common/wire/palette_codec.hpp"

namespace hanji {

namespace proto {
class ArtworkChange;
class Plane;
class Setting;
}  // namespace proto

using SettingsField = google::protobuf::RepeatedPtrField<proto::Setting>;

void encode(const SettingValues& settings, SettingsField& field);
Result<SettingValues> decode(const SettingsField& field);

/// All of the message but its picture.
void encode(PlaneId plane, proto::Plane& message);
PlaneId id_of(const proto::Plane& message);

void encode(const ArtworkChange& change, PaletteWriter& palette, proto::ArtworkChange& message);
/// `seq` is that of its entry.
Result<std::shared_ptr<const ArtworkChange>> decode(const proto::ArtworkChange& message,
                                                    PaletteReader& palette, std::uint64_t seq);

}  // namespace hanji
