#include "common/wire/cursor.hpp"

#include "common/canvas/canvas.hpp"
#include "proto/wire.pb.h"

namespace hanji {

void encode(CursorPlace cursor, proto::Cursor& message) {
    message.set_x(std::max(cursor.cell.x, 0));
    message.set_y(std::max(cursor.cell.y, 0));
    message.set_layer(cursor.plane.layer);
    message.set_frame(cursor.plane.frame);
}

CursorPlace decode(const proto::Cursor& message) {
    constexpr std::uint32_t last = max_canvas_side - 1;
    return {{static_cast<int>(std::min(message.x(), last)),
             static_cast<int>(std::min(message.y(), last))},
            {message.layer(), message.frame()}};
}

}  // namespace hanji
