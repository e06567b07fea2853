#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "common/canvas/canvas.hpp"
#include "proto/canvas.pb.h"

// Decoding trusts nothing: whatever the bytes, it gives a valid value or an error.
namespace hanji {

using PaletteField = google::protobuf::RepeatedPtrField<proto::Cell>;

void encode(const Style& style, proto::Style& message);
Result<Style> decode(const proto::Style& message);

void encode(const Cell& cell, proto::Cell& message);
Result<Cell> decode(const proto::Cell& message);

void encode(Point place, proto::Place& message);
/// The nearest place that a canvas can have.
Point decode(const proto::Place& message);

void encode(Size size, proto::Size& message);
Result<Size> decode(const proto::Size& message);

/// Numbers cells, adding each to a message's palette when it is first used.
class PaletteWriter {
public:
    explicit PaletteWriter(PaletteField& palette) : palette_(palette) {}
    std::uint32_t index_of(const Cell& cell);

private:
    PaletteField& palette_;
    std::unordered_map<Cell, std::uint32_t, CellHash> indices_;
};

Result<std::vector<Cell>> decode(const PaletteField& palette);

}  // namespace hanji
