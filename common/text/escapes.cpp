#include "common/text/escapes.hpp"

#include <algorithm>

namespace hanji {
namespace {

using Numbers = decltype(Escape::numbers);
constexpr int largest_number = 1'000'000;

std::string_view take_while(std::string_view& text, char lowest, char highest) {
    const auto* end =
        std::ranges::find_if(text, [&](char byte) { return byte < lowest || byte > highest; });
    const std::string_view taken(text.begin(), end);
    text.remove_prefix(taken.size());
    return taken;
}

void append(Numbers& numbers, int number) {
    if (numbers.size() < numbers.capacity()) numbers.push_back(number);
}

/// Reads one parameter, which may have parts between colons.
void take_parameter(std::string_view& text, Numbers& numbers) {
    Numbers parts;
    for (bool more = true; more;) {
        int number = 0;
        for (const char digit : take_while(text, '0', '9'))
            number = std::min(largest_number, number * 10 + (digit - '0'));
        append(parts, number);
        more = text.starts_with(':');
        if (more) text.remove_prefix(1);
    }
    constexpr int underline = 4;
    constexpr int no_underline = 24;
    if (parts[0] == underline && parts.size() > 1)
        parts = {parts[1] == 0 ? no_underline : underline};
    // 38:2::R:G:B has a place for a colour space.
    if (parts.size() > 5) parts = {parts[0], parts[1], parts[3], parts[4], parts[5]};
    for (const int part : parts) append(numbers, part);
}

Escape take_control_sequence(std::string_view& text) {
    std::string_view parameters = take_while(text, '0', '?');
    const bool is_plain = take_while(text, ' ', '/').empty() &&
                          parameters.find_first_of("<=>?") == std::string_view::npos;
    if (text.empty() || text.front() < '@' || text.front() > '~') return {.is_cut_short = true};
    Escape escape{.command = is_plain ? text.front() : '\0'};
    text.remove_prefix(1);
    while (is_plain) {
        take_parameter(parameters, escape.numbers);
        if (parameters.empty()) break;
        parameters.remove_prefix(1);
    }
    return escape;
}

/// Skips a title, a link or an image. If its terminator is missing, it stops at the end of the
/// line, so that the rest of the file is not lost.
Escape skip_string(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_of("\a\x1B\n"), text.size()));
    const std::size_t end = text.starts_with('\a') ? 1 : text.starts_with("\x1B\\") ? 2 : 0;
    text.remove_prefix(end);
    return {.command = Escape::string, .is_cut_short = end == 0};
}

}  // namespace

Escape take_escape(std::string_view& text) {
    text.remove_prefix(1);
    if (text.starts_with("(0")) {
        text.remove_prefix(2);
        return {.command = Escape::line_drawing};
    }
    const bool is_plain = take_while(text, ' ', '/').empty();
    if (text.empty() || text.front() < '0' || text.front() > '~') return {.is_cut_short = true};
    const char kind = is_plain ? text.front() : '\0';
    text.remove_prefix(1);
    switch (kind) {
        case '[': return take_control_sequence(text);
        case ']':
        case 'P':
        case '_': return skip_string(text);
        case '7': return {.command = 's'};
        case '8': return {.command = 'u'};
        case 'D': return {.command = Escape::index};
        case 'M': return {.command = Escape::reverse_index};
        case 'E': return {.command = Escape::next_line};
        case 'c': return {.command = Escape::reset};
        default: return {};
    }
}

}  // namespace hanji
