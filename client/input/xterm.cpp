#include "client/input/xterm.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::size_t longest_sequence = 64;
using Numbers = std::array<int, 3>;

/// Those left out are 0.
Numbers parse_numbers(std::string_view text) {
    Numbers numbers{};
    for (int& number : numbers) {
        const std::size_t end = std::min(text.find(';'), text.size());
        number = std::max(0, to_number<int>(text.substr(0, end)).value_or(0));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return numbers;
}

std::optional<InputEvent> mouse_event(int code, int column, int row, bool released) {
    constexpr int moved = 32;
    constexpr int wheel = 64;
    constexpr int shifted = 4;
    constexpr int no_button = 3;
    constexpr int farthest = 1 << 16;
    const int button = code & 3;
    Mouse mouse{.place = {std::clamp(column, 1, farthest) - 1, std::clamp(row, 1, farthest) - 1}};
    if (code < 0 || code >= 2 * wheel) return std::nullopt;
    if ((code & wheel) != 0) {
        if (released) return std::nullopt;
        const int step = button % 2 == 0 ? -1 : 1;
        mouse.action = Mouse::Action::wheel;
        mouse.direction = button >= 2 || (code & shifted) != 0 ? Point{step, 0} : Point{0, step};
    } else if ((code & moved) != 0) {
        if (button == no_button) return std::nullopt;
        mouse.action = Mouse::Action::drag;
    } else if (released || button == no_button) {
        mouse.action = Mouse::Action::release;
    }
    if ((code & wheel) == 0 && button != no_button)
        mouse.button = static_cast<Mouse::Button>(button);
    return mouse;
}

std::optional<char32_t> key_of_letter(char letter) {
    if (letter >= 'A' && letter <= 'D') return key::up + (letter - 'A');
    if (letter >= 'P' && letter <= 'S') return key::f1 + (letter - 'P');
    if (letter == 'H') return key::home;
    if (letter == 'F') return key::end;
    if (letter == 'M') return key::enter;
    return std::nullopt;
}

std::optional<char32_t> key_of_number(int number) {
    constexpr std::array<char32_t, 8> editing = {key::home,    key::insert,    key::del,  key::end,
                                                 key::page_up, key::page_down, key::home, key::end};
    constexpr std::array functions = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    if (number >= 1 && number <= 8) return editing.at(number - 1);
    const auto* found = std::ranges::find(functions, number);
    if (found == functions.end()) return std::nullopt;
    return key::f1 + static_cast<char32_t>(found - functions.begin());
}

std::optional<InputEvent> key_event(const Numbers& numbers, char final) {
    const unsigned modifiers = numbers[1] > 0 ? (numbers[1] - 1) & 7 : 0;
    if (final == 'Z') return KeyPress{key::tab, modifier::shift};
    // Two ways to report any character with any modifiers.
    if (final == 'u' || (final == '~' && numbers[0] == 27)) {
        auto press = key_of_character(numbers[final == 'u' ? 0 : 2]);
        if (!press) return std::nullopt;
        const bool special = press->code >= key::first_special;
        if (!special && (modifiers & modifier::shift) != 0) press->code = to_upper(press->code);
        press->modifiers |= special ? modifiers : modifiers & ~modifier::shift;
        return *press;
    }
    const auto code = final == '~' ? key_of_number(numbers[0]) : key_of_letter(final);
    if (!code) return std::nullopt;
    return KeyPress{*code, modifiers};
}

}  // namespace

std::string xterm_copy_sequence(std::string_view term, std::string_view base64_text) {
    // The Linux console would print the sequence.
    return term.starts_with("linux") ? "" : fmt::format("\x1b]52;c;{}\a", base64_text);
}

Decoded decode_xterm(std::string_view bytes) {
    if (bytes.starts_with("\x1b[M")) {
        // The oldest mouse report: three bytes, each 32 too high.
        if (bytes.size() < 6) return {};
        const auto field = [&](int at) { return static_cast<unsigned char>(bytes[at]) - 32; };
        return {6, mouse_event(field(3), field(4), field(5), false)};
    }
    if (bytes.starts_with("\x1b[[")) {
        // The Linux console's F1 to F5.
        if (bytes.size() < 4) return {};
        if (bytes[3] < 'A' || bytes[3] > 'E') return {3};
        return {4, KeyPress{static_cast<char32_t>(key::f1 + (bytes[3] - 'A'))}};
    }
    std::size_t end = 2;
    while (end < bytes.size() && end < longest_sequence && bytes[end] >= ' ' && bytes[end] < '@')
        ++end;
    if (end == bytes.size()) return {};
    const char final = bytes[end];
    if (final < '@' || final > '~') return {end};

    const std::string_view parameters = bytes.substr(2, end - 2);
    if (!parameters.starts_with('<')) return {end + 1, key_event(parse_numbers(parameters), final)};
    const auto [code, column, row] = parse_numbers(parameters.substr(1));
    if (final != 'M' && final != 'm') return {end + 1};
    return {end + 1, mouse_event(code, column, row, final == 'm')};
}

std::optional<KeyPress> key_of_character(char32_t code) {
    if (code == '\r' || code == '\n') return KeyPress{key::enter};
    if (code == '\t') return KeyPress{key::tab};
    if (code == '\b' || code == 0x7F) return KeyPress{key::backspace};
    if (code == 0x1B) return KeyPress{key::escape};
    if (code == 0) return KeyPress{' ', modifier::ctrl};
    if (code < ' ') return KeyPress{to_lower(code + '@'), modifier::ctrl};
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    if (is_control(code) || surrogate || code >= key::first_special) return std::nullopt;
    return KeyPress{code};
}

}  // namespace hanji
