#pragma once

#include "client/net/client.hpp"
#include "client/picture/opening.hpp"

namespace hanji {

struct Placing {
    Point position;
    /// What to do if the picture does not fit. Without either, it is refused.
    bool grow = false;
    bool crop = false;
    bool transparent = false;
    /// Otherwise its first frame is flattened onto the top layer.
    bool keeps_layers = false;
    /// If there is one, it becomes a reference layer of this name.
    std::string reference;
};

/// Reads a picture, and adds to its losses what is left out of the room.
Result<PictureFile> read_to_place(const Opening& opening, bool keeps_layers);

/// Puts the picture on the room's canvas as one step, and waits until that is durable. A room
/// without entries takes its size. The client must be strict, and keep track of who is there.
Result<> place_picture(Client& client, const Picture& picture, const Placing& placing);

}  // namespace hanji
