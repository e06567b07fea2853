#pragma once

#include "common/canvas/canvas.hpp"
#include "proto/canvas.pb.h"

// Decoding trusts nothing: whatever the bytes, it gives a valid value or an error.
namespace hanji {

void encode(const Style& style, proto::Style& message);
Result<Style> decode(const proto::Style& message);

void encode(const Cell& cell, proto::Cell& message);
Result<Cell> decode(const proto::Cell& message);

/// The nearest place that a canvas can have.
Point clamped_place(std::uint32_t x, std::uint32_t y);

void encode(Point place, proto::Place& message);
/// Clamps it as clamped_place() does.
Point decode(const proto::Place& message);

void encode(Size size, proto::Size& message);
Result<Size> decode(const proto::Size& message);

}  // namespace hanji
