#pragma once

#include <span>
#include <vector>

#include "common/canvas/geometry.hpp"
#include "common/canvas/palette.hpp"

namespace hanji {

/// A rectangle of values in reading order, without gaps.
template <class Value>
class Raster {
public:
    explicit Raster(Size size = {}) : size_(size), values_(size.area()) {}

    Size size() const { return size_; }
    Rect bounds() const { return Rect::of(size_); }
    Value* data() { return values_.data(); }
    const Value* data() const { return values_.data(); }
    std::span<const Value> values() const { return values_; }

    Value& operator[](Point place) { return values_[index(place)]; }
    const Value& operator[](Point place) const { return values_[index(place)]; }

    void fill(Rect area, Value value) {
        for_each_point(area, [&](Point place) { (*this)[place] = value; });
    }

private:
    std::size_t index(Point place) const {
        return static_cast<std::size_t>(place.y) * size_.width + place.x;
    }

    Size size_;
    std::vector<Value> values_;
};

/// The colour is not multiplied by the alpha.
struct Rgba {
    Rgb colour;
    std::uint8_t alpha = 0;
};

/// Lays `ink` over a pixel, with an opacity from 0 to 255.
inline void lay(Rgb& pixel, Rgb ink, int opacity) {
    pixel = blend(ink, pixel, opacity);
}

inline void lay(Rgba& pixel, Rgb ink, int opacity) {
    if (opacity == 0) return;
    const int alpha = opacity + pixel.alpha * (255 - opacity) / 255;
    pixel = {blend(ink, pixel.colour, 255 * opacity / alpha), static_cast<std::uint8_t>(alpha)};
}

/// Whether the style leaves the default background as it is.
constexpr bool has_default_paper(const Style& style) {
    return style.background.is_default() && !style.has(Style::reverse);
}

using Image = Raster<Rgb>;
/// How much ink covers each pixel, from 0 to 255.
using Coverage = Raster<std::uint8_t>;

constexpr Rect scaled(Rect area, Size by) {
    return {area.left * by.width, area.top * by.height, area.right * by.width,
            area.bottom * by.height};
}

}  // namespace hanji
