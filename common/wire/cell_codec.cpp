#include "common/wire/cell_codec.hpp"

namespace hanji {

void encode(const Style& style, proto::Style& message) {
    message.set_foreground(style.foreground.code());
    message.set_background(style.background.code());
    message.set_attributes(style.attributes);
}

Result<Style> decode(const proto::Style& message) {
    const auto foreground = Colour::from_code(message.foreground());
    const auto background = Colour::from_code(message.background());
    if (!foreground || !background) {
        return fail("{} is no colour", foreground ? message.background() : message.foreground());
    }
    if (message.attributes() > Style::all_attributes) {
        return fail("{} is no set of attributes", message.attributes());
    }
    return Style{*foreground, *background, static_cast<std::uint8_t>(message.attributes())};
}

void encode(const Cell& cell, proto::Cell& message) {
    message.set_glyph(cell.glyph().text());
    if (cell.style() != Style{}) encode(cell.style(), *message.mutable_style());
    if (cell.is_left_half()) message.set_part(proto::Cell::LEFT);
    if (cell.is_right_half()) message.set_part(proto::Cell::RIGHT);
    message.set_is_empty(cell.is_empty());
}

Result<Cell> decode(const proto::Cell& message) {
    if (message.is_empty()) return Cell::empty();
    HANJI_ASSIGN(Glyph glyph,
                 Glyph::from_stored(message.glyph(), message.part() != proto::Cell::WHOLE));
    HANJI_ASSIGN(const Style style, decode(message.style()));
    const Cell cell(std::move(glyph), style);
    return message.part() == proto::Cell::RIGHT ? cell.right_half() : cell;
}

Point clamped_place(std::uint32_t x, std::uint32_t y) {
    constexpr std::uint32_t last = max_canvas_side - 1;
    return {static_cast<int>(std::min(x, last)), static_cast<int>(std::min(y, last))};
}

void encode(Point place, proto::Place& message) {
    message.set_x(std::max(place.x, 0));
    message.set_y(std::max(place.y, 0));
}

Point decode(const proto::Place& message) {
    return clamped_place(message.x(), message.y());
}

void encode(Size size, proto::Size& message) {
    message.set_width(size.width);
    message.set_height(size.height);
}

Result<Size> decode(const proto::Size& message) {
    return canvas_size(message.width(), message.height());
}

}  // namespace hanji
