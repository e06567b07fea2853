#pragma once

#include "common/wire/palette_codec.hpp"

namespace hanji {

void encode(const Diff& diff, PaletteWriter& palette, proto::Diff& message);
void encode_without_stencils(const Diff& diff, PaletteWriter& palette, proto::Diff& message);
void encode(const Stencil& stencil, PaletteWriter& palette, proto::Stencil& message);
Result<> decode(const proto::Diff& message, PaletteReader& palette, Diff& diff);

/// Encodes the canvas's tiles in reading order, from number `first_tile` until the message holds
/// about `byte_budget` bytes. Returns the number of the first tile left out, if there is one.
std::optional<int> encode_part(const Canvas& canvas, int first_tile, std::size_t byte_budget,
                               PaletteWriter& palette, proto::Picture& message);
void encode(const Canvas& canvas, proto::Picture& message);

/// Encodes the canvas in small parts that add up to one picture when they are merged.
void encode_in_parts(const Canvas& canvas, const std::function<void(proto::Picture&)>& take);

/// About the memory that the decoded picture would take.
std::size_t unpacked_size(const proto::Picture& message);

/// A canvas of the picture's size and blank. Only the limit on a side applies if `any_area` is set.
Result<Canvas> decode_layout(const proto::Picture& message, bool any_area = false);
/// Adds a part's cells to `palette`, and writes its stencils to a canvas of its size.
Result<> decode_part(const proto::Picture& message, PaletteReader& palette, Canvas& canvas);
Result<Canvas> decode(const proto::Picture& message, TilePool& pool, bool any_area = false);
Result<Canvas> decode(const proto::Picture& message);

/// Reads what encode_in_parts() has made.
class PictureMerger {
public:
    PictureMerger(TilePool& pool, bool any_area) : palette_(pool), any_area_(any_area) {}

    Result<> add(const proto::Picture& part);
    /// Nothing before the first part.
    const std::optional<Canvas>& canvas() const { return canvas_; }

private:
    PaletteReader palette_;
    bool any_area_;
    std::optional<Canvas> canvas_;
};

}  // namespace hanji
