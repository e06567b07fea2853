#pragma once

#include "common/artwork/artwork.hpp"

// The commands `layer` and `frame`. Call them through change_of().
namespace hanji {

Result<ArtworkChange> change_layers(const Artwork& artwork, const Command& command);
Result<ArtworkChange> change_frames(const Artwork& artwork, const Command& command);

/// The change that gives the picture the `wanted` layers and frames. It checks no limits.
ArtworkChange restructuring(const Artwork& artwork, const Structure& wanted);

/// Whether a new layer or frame may have that id.
bool is_unused(const Artwork& artwork, std::uint32_t id);

}  // namespace hanji
