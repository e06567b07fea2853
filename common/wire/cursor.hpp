#pragma once

#include "common/artwork/structure.hpp"

namespace hanji {

namespace proto {
class Cursor;
}

/// Where somebody is in the picture.
struct CursorPlace {
    Point cell;
    PlaneId plane;

    friend bool operator==(CursorPlace, CursorPlace) = default;
};

void encode(CursorPlace cursor, proto::Cursor& message);
/// The nearest cell that a canvas can have.
CursorPlace decode(const proto::Cursor& message);

}  // namespace hanji
