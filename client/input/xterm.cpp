#include "client/input/xterm.hpp"

#include <algorithm>
#include <array>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::size_t longest_sequence = 64;

/// A sequence's numbers: fields between semicolons, each with parts between colons.
class Parameters {
public:
    explicit Parameters(std::string_view text) : text_(text) {}

    /// 0 if it is left out.
    int at(int field, int part = 0) const {
        return std::max(0, to_number<int>(nth(nth(text_, ';', field), ':', part)).value_or(0));
    }

private:
    static std::string_view nth(std::string_view text, char separator, int index) {
        for (; index > 0; --index) {
            const std::size_t end = text.find(separator);
            if (end == std::string_view::npos) return {};
            text.remove_prefix(end + 1);
        }
        return text.substr(0, text.find(separator));
    }

    std::string_view text_;
};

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

/// What a key of the keypad sends after Esc O, when a program has left it in application mode.
std::optional<KeyPress> keypad_key_of_letter(char letter) {
    constexpr std::string_view from_j = "*+,-./0123456789";
    if (letter == 'X') return KeyPress{'='};
    if (letter < 'j' || letter > 'y') return std::nullopt;
    return KeyPress{static_cast<char32_t>(from_j[letter - 'j'])};
}

/// kitty numbers the keys that have no character in the area for private use.
std::optional<KeyPress> key_of_code(char32_t code) {
    constexpr char32_t first_without_character = 57'344;
    constexpr char32_t last_without_character = 63'743;
    constexpr char32_t keypad_zero = 57'399;
    // clang-format off
    constexpr auto keypad = std::to_array<char32_t>({
        '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', key::enter,
        '=', ',', key::left, key::right, key::up, key::down, key::page_up, key::page_down,
        key::home, key::end, key::insert, key::del});
    // clang-format on
    if (code - keypad_zero < keypad.size()) return KeyPress{keypad.at(code - keypad_zero)};
    if (code >= first_without_character && code <= last_without_character) return std::nullopt;
    return key_of_character(code);
}

/// Some keys are the same as others in a terminal without kitty's protocol, and fingers rely on
/// it: Shift-Backspace is Backspace, and Ctrl-[ is Esc.
KeyPress as_in_any_terminal(KeyPress press) {
    constexpr std::u32string_view like_controls = U"hijm[_";
    if (press.code == key::enter || press.code == key::backspace || press.code == key::escape)
        return {press.code, press.modifiers & modifier::alt};
    if (press.modifiers != modifier::ctrl) return press;
    if (like_controls.find(press.code) == std::u32string_view::npos) return press;
    return key_of_character(press.code % ' ').value_or(press);
}

struct ReportedKey {
    char32_t code = 0;
    /// What it gives with Shift, and what stands in its place on a US keyboard. Each may be 0.
    char32_t shifted = 0;
    char32_t latin = 0;
};

std::optional<InputEvent> character_event(ReportedKey reported, unsigned modifiers) {
    // With a Russian or a Korean layout, Ctrl-Z is still where it is printed.
    if (reported.code > '~' && reported.latin != 0 && (modifiers & ~modifier::shift) != 0)
        reported = {reported.latin};
    const bool has_shift = (modifiers & modifier::shift) != 0;
    auto press = key_of_code(has_shift && reported.shifted != 0 ? reported.shifted : reported.code);
    if (!press) return std::nullopt;
    const bool special = press->code >= key::first_special;
    if (!special && has_shift) press->code = to_upper(press->code);
    press->modifiers |= special ? modifiers : modifiers & ~modifier::shift;
    return as_in_any_terminal(*press);
}

std::optional<InputEvent> key_event(const Parameters& numbers, char final) {
    constexpr unsigned usual_modifiers = modifier::shift | modifier::alt | modifier::ctrl;
    constexpr unsigned super_hyper_or_meta = 0b111000;
    constexpr int released = 3;
    constexpr int any_character = 27;
    const unsigned held = std::max(numbers.at(1), 1) - 1;
    const unsigned modifiers = held & usual_modifiers;
    const auto code_at = [&](int field, int part) {
        return static_cast<char32_t>(numbers.at(field, part));
    };
    if (numbers.at(1, 1) == released) return std::nullopt;
    if (final == 'Z') return KeyPress{key::tab, modifier::shift};
    if (final == 'u' || (final == '~' && numbers.at(0) == any_character)) {
        // Cmd-C must not type a c.
        if ((held & super_hyper_or_meta) != 0) return std::nullopt;
        return character_event(final == 'u'
                                   ? ReportedKey{code_at(0, 0), code_at(0, 1), code_at(0, 2)}
                                   : ReportedKey{code_at(2, 0)},
                               modifiers);
    }
    const auto code = final == '~' ? key_of_number(numbers.at(0)) : key_of_letter(final);
    if (!code) return std::nullopt;
    return KeyPress{*code, modifiers};
}

}  // namespace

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

    if (const auto press = bytes[1] == 'O' ? keypad_key_of_letter(final) : std::nullopt)
        return {end + 1, *press};

    const std::string_view parameters = bytes.substr(2, end - 2);
    if (!parameters.starts_with('<')) {
        // Anything else that does not start with a digit is an answer to some program's question.
        const bool is_key = parameters.empty() || (parameters[0] >= '0' && parameters[0] <= ';');
        return {end + 1, is_key ? key_event(Parameters(parameters), final) : std::nullopt};
    }
    if (final != 'M' && final != 'm') return {end + 1};
    const Parameters numbers(parameters.substr(1));
    return {end + 1, mouse_event(numbers.at(0), numbers.at(1), numbers.at(2), final == 'm')};
}

std::optional<KeyPress> key_of_character(char32_t code) {
    if (code == '\r' || code == '\n') return KeyPress{key::enter};
    if (code == '\t') return KeyPress{key::tab};
    if (code == '\b' || code == 0x7F) return KeyPress{key::backspace};
    if (code == 0x1B) return KeyPress{key::escape};
    if (code == 0) return KeyPress{' ', modifier::ctrl};
    // Ctrl-_ and Ctrl-/ send the same, and the second is easier to press.
    if (code == 0x1F) return KeyPress{'/', modifier::ctrl};
    if (code < ' ') return KeyPress{to_lower(code + '@'), modifier::ctrl};
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    if (is_control(code) || surrogate || code >= key::first_special) return std::nullopt;
    return KeyPress{code};
}

}  // namespace hanji
