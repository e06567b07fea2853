#include "common/usage/room_values.hpp"

#include "common/drawing/command.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// Exactly `Count` numbers from 1 up, with one of `separators` between each two.
template <std::size_t Count>
std::optional<std::array<int, Count>> numbers_of(std::string_view text,
                                                 std::string_view separators) {
    std::array<int, Count> numbers{};
    for (int& number : numbers) {
        const std::size_t end =
            &number == &numbers.back() ? text.size() : text.find_first_of(separators);
        if (end == std::string_view::npos) return std::nullopt;
        number = to_number<int>(trimmed(text.substr(0, end))).value_or(0);
        if (number < 1 || number > max_coordinate) return std::nullopt;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return numbers;
}

}  // namespace

Result<std::string> parse_name(std::string_view text) {
    return check_person_name(text).map([&] { return std::string(text); });
}

Result<Size> parse_size(std::string_view text) {
    const auto sides = numbers_of<2>(text, "xX");
    if (!sides) return fail("{} is no size; write WxH, such as 120x40", quoted_excerpt(text));
    return canvas_size((*sides)[0], (*sides)[1]);
}

Result<Point> parse_point(std::string_view text) {
    const auto numbers = numbers_of<2>(text, ",");
    if (!numbers) return fail("{} is no cell; write X,Y, from 1,1", quoted_excerpt(text));
    return Point{(*numbers)[0] - 1, (*numbers)[1] - 1};
}

Result<Rect> parse_region(std::string_view text) {
    const auto numbers = numbers_of<4>(text, ",");
    if (!numbers) return fail("{} is no region; write X1,Y1,X2,Y2, from 1", quoted_excerpt(text));
    const auto [x1, y1, x2, y2] = *numbers;
    return Rect::spanning({x1 - 1, y1 - 1}, {x2 - 1, y2 - 1});
}

}  // namespace hanji
