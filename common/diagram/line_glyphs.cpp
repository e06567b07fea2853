#include "common/diagram/line_glyphs.hpp"

#include <limits>
#include <string_view>

namespace hanji {
namespace {

constexpr char32_t first_glyph = U'─';

// From U+2500 on, the weights of the four arms. Dashed lines and round corners come after the plain
// character with the same arms. The three diagonals have none.
constexpr std::string_view weights =
    "0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220 "
    "0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120 "
    "2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212 "
    "0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212 "
    "2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020 "
    "0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130 "
    "3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001 "
    "1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010 ";
constexpr std::size_t stride = 5;
constexpr char32_t glyph_count = weights.size() / stride;

Arms arms_at(char32_t index) {
    Arms arms{};
    for (std::size_t arm = 0; arm < arms.size(); ++arm)
        arms[arm] = static_cast<Weight>(weights[index * stride + arm] - '0');
    return arms;
}

int mismatch(const Arms& candidate, const Arms& wanted, const Arms& preferred) {
    int cost = 0;
    for (std::size_t arm = 0; arm < wanted.size(); ++arm) {
        if (candidate[arm] == wanted[arm]) continue;
        const bool other_shape = candidate[arm] == Weight::none || wanted[arm] == Weight::none;
        cost += other_shape ? 100 : preferred[arm] != Weight::none ? 3 : 2;
    }
    return cost;
}

}  // namespace

std::optional<Arms> arms_of(const Glyph& glyph) {
    const char32_t index = glyph.first() - first_glyph;
    if (index >= glyph_count || !glyph.is_one_code_point() || arms_at(index) == Arms{})
        return std::nullopt;
    return arms_at(index);
}

char32_t glyph_with(const Arms& arms, const Arms& preferred) {
    char32_t best = 0;
    int least = std::numeric_limits<int>::max();
    for (char32_t index = 0; index < glyph_count && least > 0; ++index) {
        if (const int cost = mismatch(arms_at(index), arms, preferred); cost < least) {
            best = index;
            least = cost;
        }
    }
    return first_glyph + best;
}

char32_t rounded(char32_t corner) {
    const std::size_t index = std::u32string_view(U"┌┐┘└").find(corner);
    return index == std::u32string_view::npos ? corner : U'╭' + static_cast<char32_t>(index);
}

}  // namespace hanji
