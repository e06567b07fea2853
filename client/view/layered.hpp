#pragma once

#include "common/artwork/artwork.hpp"

// A picture of layers as a screen shows it, which is more than an export does.
namespace hanji {

/// The layer that somebody is working on.
struct LayerInHand {
    LayerId layer = 0;
    /// Shown in place of its cells. It may be larger than the picture.
    const Canvas& cells;
    /// Its cells of this frame show faintly beneath.
    std::optional<FrameId> onion_skin;
};

/// A frame with its reference layers dimmed, in the picture's own colours. Only `area` is sure to
/// be drawn, so the cost does not depend on the picture's size.
Canvas on_screen(const Artwork& artwork, FrameId frame, Rect area,
                 const LayerInHand* hand = nullptr);

/// What one of a pen's colours looks like in the picture.
Colour on_screen(Colour colour, const Properties& properties);

}  // namespace hanji
