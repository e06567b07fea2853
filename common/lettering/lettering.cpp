#include "common/lettering/lettering.hpp"

#include <algorithm>
#include <array>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

using Rows = std::vector<std::u32string>;

/// The higher of two classes covers the lower. 0 is none.
std::ptrdiff_t class_of(char32_t character) {
    constexpr std::array<std::u32string_view, 6> classes = {U"|",  U"/\\", U"[]",
                                                            U"{}", U"()",  U"<>"};
    const auto* found = std::ranges::find_if(classes, [&](std::u32string_view members) {
        return members.find(character) != std::u32string_view::npos;
    });
    return found == classes.end() ? 0 : found - classes.begin() + 1;
}

/// What two visible characters become in one column, by the font's rules.
std::optional<char32_t> merged_by_rules(const FigletFont& font, char32_t left, char32_t right) {
    const auto are = [&](std::u32string_view pair) { return left == pair[0] && right == pair[1]; };
    const auto left_class = class_of(left);
    const auto right_class = class_of(right);
    if (font.has(FigletFont::equal) && left == right) return left;
    if (font.has(FigletFont::underscore)) {
        if (left == '_' && right_class > 0) return right;
        if (right == '_' && left_class > 0) return left;
    }
    if (font.has(FigletFont::hierarchy) && left_class > 0 && right_class > 0 &&
        left_class != right_class)
        return left_class > right_class ? left : right;
    if (font.has(FigletFont::opposite) &&
        std::ranges::any_of(std::array{U"[]", U"][", U"{}", U"}{", U"()", U")("}, are))
        return '|';
    if (!font.has(FigletFont::big_x)) return std::nullopt;
    if (are(U"/\\")) return '|';
    if (are(U"\\/")) return 'Y';
    return are(U"><") ? std::optional(U'X') : std::nullopt;
}

/// One row of letters. It grows at its end, so one that runs from right to left is kept reversed.
class LetterRow {
public:
    explicit LetterRow(const FigletFont& font) : font_(font), rows_(font.height) {}

    std::int64_t width() const { return std::ssize(rows_.front()); }

    void add(FigletFont::Letter letter) {
        if (font_.is_right_to_left) reverse(letter);
        const std::size_t letter_width = letter.front().size();
        may_merge_ = font_.has(FigletFont::smushing) && letter_width > 1 && last_width_ > 1;
        last_width_ = letter_width;

        const bool closes_up = font_.has(FigletFont::smushing) || font_.has(FigletFont::fitting);
        std::size_t overlap = closes_up ? letter_width : 0;
        for (std::size_t y = 0; y < rows_.size(); ++y)
            overlap = std::min(overlap, room_between(rows_[y], letter[y]));
        for (std::size_t y = 0; y < rows_.size(); ++y) {
            std::u32string& row = rows_[y];
            // What would lie before the start of the row is blank.
            for (std::size_t back = std::min(overlap, row.size()); back > 0; --back) {
                char32_t& earlier = row[row.size() - back];
                earlier = merged(earlier, letter[y][overlap - back]).value_or(earlier);
            }
            row.append(letter[y], overlap);
        }
    }

    Rows finish() && {
        if (font_.is_right_to_left) reverse(rows_);
        return std::move(rows_);
    }

private:
    static void reverse(Rows& rows) {
        for (std::u32string& row : rows) std::ranges::reverse(row);
    }

    std::optional<char32_t> merged(char32_t earlier, char32_t later) const {
        if (earlier == ' ') return later;
        if (later == ' ') return earlier;
        if (!may_merge_) return std::nullopt;
        const char32_t hard = font_.hard_blank;
        const bool has_rules = (font_.layout & FigletFont::smushing_rules) != 0;
        if (!has_rules) return later == hard ? earlier : later;
        if (earlier == hard || later == hard) {
            const bool merges = earlier == later && font_.has(FigletFont::hard_blanks);
            return merges ? std::optional(hard) : std::nullopt;
        }
        if (font_.is_right_to_left) std::swap(earlier, later);
        return merged_by_rules(font_, earlier, later);
    }

    /// By how many columns `next` can be pushed into `row`.
    std::size_t room_between(std::u32string_view row, std::u32string_view next) const {
        const std::size_t end = row.find_last_not_of(' ') + 1;
        const std::size_t start = std::min(next.find_first_not_of(' '), next.size());
        const bool merges = end > 0 && start < next.size() && merged(row[end - 1], next[start]);
        return row.size() - end + start + (merges ? 1 : 0);
    }

    const FigletFont& font_;
    Rows rows_;
    std::size_t last_width_ = 0;
    bool may_merge_ = false;
};

Result<Rows> rows_of(const FigletFont& font, std::string_view words) {
    Rows rows;
    std::int64_t width = 1;
    while (!words.empty()) {
        LetterRow row(font);
        for (bool goes_on = true; goes_on && !words.empty();) {
            const char32_t code = take_code_point(words).value_or(replacement_character);
            goes_on = code != '\n';
            const auto found = font.letters.find(code == '\t' ? U' ' : code);
            if (goes_on && found == font.letters.end())
                return fail("the font has no {}", quoted_excerpt(to_utf8(code)));
            if (goes_on) row.add(found->second);
            width = std::max(width, row.width());
            if (width * (std::ssize(rows) + font.height) > max_lettering_cells)
                return fail("lettering takes at most {} cells", max_lettering_cells);
        }
        std::ranges::move(std::move(row).finish(), std::back_inserter(rows));
    }
    return rows;
}

}  // namespace

Result<Canvas> letter(const FigletFont& font, std::string_view words, const Style& style) {
    if (words.size() > max_lettering_bytes)
        return fail("the words to letter have at most {} bytes", max_lettering_bytes);
    HANJI_ASSIGN(Rows rows, rows_of(font, composed(words)));
    Size used;
    for (int y = 0; y < std::ssize(rows); ++y) {
        std::ranges::replace(rows[y], font.hard_blank, U' ');
        rows[y].erase(rows[y].find_last_not_of(' ') + 1);
        if (!rows[y].empty()) used = used | Size{static_cast<int>(rows[y].size()), y + 1};
    }
    if (used.area() == 0) return fail("there is nothing to letter");
    HANJI_TRY(canvas_size(used.width, used.height));

    Canvas canvas(used, Cell::empty());
    for (int y = 0; y < used.height; ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            if (rows[y][x] == ' ') continue;
            const auto glyph = Glyph::narrow(rows[y][x]);
            if (!glyph) {
                return fail("the font draws with {}, which is not one column wide",
                            quoted_excerpt(to_utf8(rows[y][x])));
            }
            canvas.put({x, y}, Cell(*glyph, style));
        }
    }
    return canvas;
}

}  // namespace hanji
