#pragma once

#include "common/wire/cell_codec.hpp"

namespace hanji {

void encode(const Diff& diff, PaletteWriter& palette, proto::Diff& message);
Result<> decode(const proto::Diff& message, std::span<const Cell> palette, Diff& diff);

/// Encodes the canvas's tiles in reading order, from number `first_tile` until the message holds
/// about `byte_budget` bytes. Returns the number of the first tile left out, if there is one.
std::optional<int> encode_part(const Canvas& canvas, int first_tile, std::size_t byte_budget,
                               proto::Picture& message);
void encode(const Canvas& canvas, proto::Picture& message);

/// About the memory that the decoded picture would take.
std::size_t unpacked_size(const proto::Picture& message);

/// Writes the stencils of a part to a canvas of its size.
Result<> decode_part(const proto::Picture& message, Canvas& canvas);
/// Only the limit on a side applies to the size if `any_area` is set.
Result<Canvas> decode(const proto::Picture& message, bool any_area = false);

}  // namespace hanji
