#include "common/wire/cursor.hpp"

#include "common/wire/cell_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

void encode(CursorPlace cursor, proto::Cursor& message) {
    message.set_x(std::max(cursor.cell.x, 0));
    message.set_y(std::max(cursor.cell.y, 0));
    message.set_layer(cursor.plane.layer);
    message.set_frame(cursor.plane.frame);
}

CursorPlace decode(const proto::Cursor& message) {
    return {clamped_place(message.x(), message.y()), {message.layer(), message.frame()}};
}

}  // namespace hanji
