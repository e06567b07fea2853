#pragma once

#include <map>

#include "common/canvas/uncropped_canvas.hpp"
#include "common/log/entry.hpp"

namespace hanji::server {

/// What lay beneath a stage that has been folded, while a later stage still restores from it.
struct Remnant {
    Point origin;
    Canvas cells;
};

/// The live writes and the stages up to entry `seq`, folded together.
struct Base : UncroppedCanvas {
    Seq seq = 0;
    std::map<StageId, Remnant> remnants;

    /// Keeps what `reversal` restores. Call it just before the stage that it reverses is folded.
    void keep_remnant_for(const Stage& reversal);
    void fold(const Stage& stage);
};

}  // namespace hanji::server
