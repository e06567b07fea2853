#pragma once

#include "common/drawing/edit.hpp"
#include "common/wire/palette_codec.hpp"

namespace hanji {

namespace proto {
class Rearrangement;
}

void encode(const Rearrangement& rearrangement, PaletteWriter& palette,
            proto::Rearrangement& message);

/// `seq` is that of its entry. A stage can reverse only an earlier one.
Result<std::shared_ptr<const Rearrangement>> decode(const proto::Rearrangement& message,
                                                    PaletteReader& palette, std::uint64_t seq);

}  // namespace hanji
