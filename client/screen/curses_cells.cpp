#include "client/screen/curses_cells.hpp"

#include <array>
#include <cwchar>

#include "client/screen/curses.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr int direct_colours = 1 << 24;
constexpr int terminal_default = -1;

constexpr auto curses_attributes =
    std::to_array<std::pair<Style::Attribute, attr_t>>({{Style::bold, A_BOLD},
                                                        {Style::dim, A_DIM},
                                                        {Style::italic, A_ITALIC},
                                                        {Style::underline, A_UNDERLINE},
                                                        {Style::blink, A_BLINK},
                                                        {Style::reverse, A_REVERSE}});

int most_pairs() {
    return std::min(COLOR_PAIRS, 32'767) - 1;
}

/// What curses can keep of a glyph in one of its cells: the base and a few marks. A longer emoji is
/// shown by its first character, and one that the C library does not know by a stand-in.
std::wstring storable_part(const Glyph& glyph) {
    const auto base = static_cast<wchar_t>(glyph.first());
    const int width = ::wcwidth(base);
    if (width < 1 || width > glyph.width()) return glyph.is_wide() ? L"\uFF1F" : L"\uFFFD";
    std::wstring part(1, base);
    if (glyph.is_one_code_point() || width != glyph.width()) return part;

    const std::string text = glyph.text();
    std::string_view rest = text;
    take_code_point(rest);
    while (const auto mark = take_code_point(rest)) {
        if (::wcwidth(static_cast<wchar_t>(*mark)) != 0 || part.size() == CCHARW_MAX) return {base};
        part += static_cast<wchar_t>(*mark);
    }
    return part;
}

}  // namespace

CursesCells::CursesCells(bool use_colour) {
    if (!use_colour || !has_colors() || start_color() != OK) return;
    use_default_colors();
    colour_count_ = COLORS >= direct_colours ? direct_colours
                    : COLORS >= 256          ? 256
                    : COLORS >= 16           ? 16
                                             : 8;
}

bool CursesCells::free_pairs_if_low() {
    constexpr std::size_t most_numbers = 1 << 18;
    if (numbers_.size() > most_numbers) numbers_.clear();
    // Eight colours and the default make only 81 pairs, so theirs are never freed.
    if (colour_count_ <= 8 || std::ssize(pairs_) < most_pairs() / 2) return false;
    pairs_.clear();
    return true;
}

int CursesCells::number_of(Colour colour) {
    if (colour.is_default()) return terminal_default;
    if (colour_count_ == direct_colours) {
        // Here the numbers below 8 are still the named colours, and all others are RGB.
        if (colour.is_indexed() && colour.index() < 8) return colour.index();
        return std::max(8, static_cast<int>(colour.rgb().hex()));
    }
    const auto [known, is_new] = numbers_.try_emplace(colour.code());
    if (is_new) known->second = colour.nearest_index(std::max(colour_count_, 16));
    return known->second;
}

int CursesCells::pair_of(int foreground, int background) {
    if (foreground == terminal_default && background == terminal_default) return 0;
    if (const auto known = pairs_.find({foreground, background}); known != pairs_.end())
        return known->second;
    const int pair = static_cast<int>(pairs_.size()) + 1;
    if (pair > most_pairs() || init_extended_pair(pair, foreground, background) != OK) return 0;
    return pairs_[{foreground, background}] = pair;
}

CursesCells::Look CursesCells::look_of(const Style& style) {
    Look look;
    for (const auto& [attribute, bit] : curses_attributes) {
        if (style.has(attribute)) look.attributes |= bit;
    }
    if (colour_count_ == 0) return look;
    int foreground = number_of(style.foreground);
    int background = number_of(style.background);
    if (colour_count_ == 8) {
        if (foreground >= 8) look.attributes |= A_BOLD;
        foreground %= 8;
        background %= 8;
    }
    look.pair = pair_of(foreground, background);
    return look;
}

void CursesCells::put(Point place, const Cell& cell) {
    Look look = look_of(cell.style());
    const auto add = [&](const std::wstring& characters) {
        cchar_t character{};
        // The pair goes through `opts`, since the other argument is only a short.
        setcchar(&character, characters.c_str(), look.attributes, 0, &look.pair);
        wadd_wch(stdscr, &character);
    };
    wmove(stdscr, place.y, place.x);
    const std::wstring part = storable_part(cell.glyph());
    add(part);
    if (::wcwidth(part.front()) < cell.glyph().width()) add(L" ");
}

}  // namespace hanji
