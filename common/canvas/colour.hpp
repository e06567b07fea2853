#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji {

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    static constexpr Rgb from_hex(std::uint32_t rrggbb) {
        return {static_cast<std::uint8_t>(rrggbb >> 16), static_cast<std::uint8_t>(rrggbb >> 8),
                static_cast<std::uint8_t>(rrggbb)};
    }
    constexpr std::uint32_t hex() const { return red << 16 | green << 8 | blue; }
    friend constexpr bool operator==(Rgb, Rgb) = default;
};

/// The terminal's default colour, one of its 256, or an exact one.
class Colour {
public:
    constexpr Colour() = default;
    constexpr explicit Colour(Rgb exact) : kind_(Kind::rgb), value_(exact) {}
    static constexpr Colour indexed(int index) {
        Colour colour;
        colour.kind_ = Kind::indexed;
        colour.value_.blue = static_cast<std::uint8_t>(index);
        return colour;
    }

    /// Reads a name, 0 to 255, #rrggbb or "default", in any letter case.
    static Result<Colour> parse(std::string_view text);
    /// A form that parse() reads.
    std::string name() const;

    /// The colour as one number, as in the protocol.
    constexpr std::uint32_t code() const {
        return is_rgb() ? rgb_code + value_.hex() : is_indexed() ? 1 + index() : 0;
    }
    static std::optional<Colour> from_code(std::uint32_t code);

    constexpr bool is_default() const { return kind_ == Kind::terminal_default; }
    constexpr bool is_indexed() const { return kind_ == Kind::indexed; }
    constexpr bool is_rgb() const { return kind_ == Kind::rgb; }
    constexpr int index() const { return value_.blue; }

    /// How the colour looks in xterm's palette, with `fallback` for the default colour.
    Rgb rgb(Rgb fallback = {}) const;
    /// The closest among the first `count` (8, 16 or 256) colours. Not for the default colour.
    int nearest_index(int count) const;

    friend constexpr bool operator==(Colour, Colour) = default;

private:
    enum class Kind : std::uint8_t { terminal_default, indexed, rgb };
    static constexpr std::uint32_t rgb_code = 0x1000000;

    Kind kind_ = Kind::terminal_default;
    Rgb value_;
};

/// A measure of how different two colours look; only its order has meaning.
int colour_distance(Rgb a, Rgb b);

}  // namespace hanji
