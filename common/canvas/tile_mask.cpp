#include "common/canvas/tile_mask.hpp"

namespace hanji {

// std::popcount() is a call into the compiler's library where the oldest processors must be served.
// This adds neighbouring bits of all rows at once, which compilers turn into vector instructions.
int TileMask::count() const {
    Row sums = 0;
    for (Row bits : rows) {
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
        sums += (bits + (bits >> 8)) & 0x00FF00FF00FF00FF;
    }
    return static_cast<int>(sums * 0x0001000100010001 >> 48);
}

}  // namespace hanji
