#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "common/canvas/geometry.hpp"

namespace hanji {

/// The keys that type nothing, numbered beyond Unicode.
namespace key {
inline constexpr char32_t first_special = 0x110000;
enum : char32_t {
    enter = first_special,
    tab,
    backspace,
    escape,
    up,
    down,
    right,
    left,
    home,
    end,
    page_up,
    page_down,
    insert,
    del,
    f1,
    f12 = f1 + 11,
};
}  // namespace key

/// The bits are those that xterm reports.
namespace modifier {
inline constexpr unsigned shift = 1;
inline constexpr unsigned alt = 2;
inline constexpr unsigned ctrl = 4;
}  // namespace modifier

struct KeyPress {
    /// A code point, or one of `key`. Shift is a part of a code point, not a modifier of it.
    char32_t code = 0;
    unsigned modifiers = 0;

    bool is(char32_t plain) const { return code == plain && modifiers == 0; }
    bool is_ctrl(char32_t letter) const { return code == letter && modifiers == modifier::ctrl; }
    bool is_text() const { return modifiers == 0 && code < key::first_special; }

    /// Reads names such as "Ctrl-Z", "alt-shift-u", "F3" and "x".
    static std::optional<KeyPress> parse(std::string_view name);
    std::string name() const;

    friend auto operator<=>(KeyPress, KeyPress) = default;
};

struct Mouse {
    enum class Action : std::uint8_t { press, drag, release, wheel };
    enum class Button : std::uint8_t { left, middle, right };

    Action action = Action::press;
    Point place;
    Button button = Button::left;
    /// Which way the wheel turned.
    Point direction;
    /// `direction` counts cells, as a finger or a touchpad moves them, and not notches of a wheel.
    bool is_fine = false;

    /// How far to scroll, if a notch is worth that many cells.
    Point distance(Size notch = {6, 3}) const {
        return is_fine ? direction : Point{notch.width * direction.x, notch.height * direction.y};
    }

    friend bool operator==(const Mouse&, const Mouse&) = default;
};

struct Paste {
    std::string text;
    /// It was longer than the limit, and the text is empty.
    bool too_long = false;

    friend bool operator==(const Paste&, const Paste&) = default;
};

using InputEvent = std::variant<KeyPress, Mouse, Paste>;

}  // namespace hanji
