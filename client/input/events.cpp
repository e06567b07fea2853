#include "client/input/events.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// In the order of `key`.
constexpr std::array<std::string_view, key::f1 - key::first_special> special_names = {
    "Enter", "Tab",  "Backspace", "Esc",  "Up",   "Down",   "Right",
    "Left",  "Home", "End",       "PgUp", "PgDn", "Insert", "Delete"};

constexpr auto modifier_names = std::to_array<std::pair<unsigned, std::string_view>>(
    {{modifier::ctrl, "Ctrl-"}, {modifier::alt, "Alt-"}, {modifier::shift, "Shift-"}});

std::string name_of(char32_t code) {
    if (code >= key::f1) return fmt::format("F{}", code - key::f1 + 1);
    if (code >= key::first_special) return std::string(special_names.at(code - key::first_special));
    return code == ' ' ? "Space" : to_utf8(code);
}

std::optional<char32_t> code_named(std::string_view name) {
    const std::string lower = ascii_lower(name);
    if (lower == "space") return ' ';
    for (char32_t code = key::first_special; code <= key::f12; ++code) {
        if (ascii_lower(name_of(code)) == lower) return code;
    }
    const auto code = take_code_point(name);
    return code && name.empty() && !is_control(*code) ? code : std::nullopt;
}

}  // namespace

std::optional<KeyPress> KeyPress::parse(std::string_view name) {
    unsigned modifiers = 0;
    for (std::size_t round = 0; round < modifier_names.size(); ++round) {
        for (const auto& [bit, prefix] : modifier_names) {
            if (!ascii_lower(name).starts_with(ascii_lower(prefix))) continue;
            modifiers |= bit;
            name.remove_prefix(prefix.size());
        }
    }
    const auto code = code_named(name);
    if (!code) return std::nullopt;
    if (*code == '_' && modifiers == modifier::ctrl) return KeyPress{'/', modifiers};
    if (*code >= key::first_special || modifiers == 0) return KeyPress{*code, modifiers};
    return KeyPress{(modifiers & modifier::shift) != 0 ? to_upper(*code) : to_lower(*code),
                    modifiers & ~modifier::shift};
}

std::string KeyPress::name() const {
    if (modifiers == 0) return name_of(code);
    const bool letter = code < key::first_special;
    const unsigned shown = modifiers | (letter && to_lower(code) != code ? modifier::shift : 0);
    std::string text;
    for (const auto& [bit, prefix] : modifier_names) {
        if ((shown & bit) != 0) text += prefix;
    }
    return text + name_of(letter ? to_upper(code) : code);
}

}  // namespace hanji
