#pragma once

#include "common/artwork/artwork.hpp"

// The commands that put a picture in a room as layers of its own. Send them as one step.
namespace hanji::editor {

struct ArtworkPlace {
    /// Where the picture's top left goes.
    Point position;
    /// The part of the canvas that it may cover.
    Rect area;
    /// Its first frame goes there, and the others follow.
    FrameId frame = 0;
    /// For the ids of what is added.
    std::uint64_t seed = 0;
};

/// A room that is still blank becomes the picture, with its credits and its look. In any other, the
/// layers go on top, and frames are added as far as there are too few.
Result<std::vector<Command>> place_artwork(const Artwork& room, const Artwork& picture,
                                           const ArtworkPlace& place);

/// Adds the picture as a locked reference layer, with an unused name made from `name`.
Result<std::vector<Command>> place_reference(const Artwork& room, const Canvas& picture,
                                             std::string_view name, const ArtworkPlace& place);

}  // namespace hanji::editor
