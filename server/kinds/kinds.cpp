#include "server/kinds/kinds.hpp"

#include <array>

namespace hanji::server {

RoomKinds room_kinds() {
    static const std::array kinds = {&drawing_rules(), &omok_rules()};
    return kinds;
}

}  // namespace hanji::server
