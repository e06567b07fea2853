#pragma once

#include "common/drawing/edit.hpp"
#include "common/wire/cell_codec.hpp"

namespace hanji {

namespace proto {
class Rearrangement;
}

void encode(const Rearrangement& rearrangement, PaletteWriter& palette,
            proto::Rearrangement& message);

/// `seq` is that of its entry. A stage can reverse only an earlier one.
Result<std::shared_ptr<const Rearrangement>> decode(const proto::Rearrangement& message,
                                                    std::span<const Cell> palette,
                                                    std::uint64_t seq);

}  // namespace hanji
