#include "common/lettering/figlet_font.hpp"

#include <algorithm>

#include "common/text/encoding.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {
        // Some fonts end in empty lines, or in the mark that ends a DOS file.
        rest_ = rest_.substr(0, rest_.find_last_not_of(" \t\r\n\x1A") + 1);
    }

    bool at_end() const { return rest_.empty(); }
    int number() const { return number_; }

    std::string_view take() {
        const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line.size());
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++number_;
        return line;
    }

private:
    std::string_view rest_;
    int number_ = 0;
};

/// The format says Latin-1, but newer fonts are in UTF-8.
std::u32string code_points(std::string_view line) {
    std::u32string codes;
    if (!is_utf8(line)) {
        for (const char byte : line) codes += static_cast<unsigned char>(byte);
        return codes;
    }
    while (!line.empty()) codes += take_code_point(line).value_or(replacement_character);
    return codes;
}

std::string_view take_word(std::string_view& line) {
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
}

/// In decimal, octal or hexadecimal, as C writes them.
std::optional<std::int64_t> code_of(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative) word.remove_prefix(1);
    const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
    const auto size = is_hex ? to_number<std::uint32_t>(word.substr(2), 16)
                             : to_number<std::uint32_t>(word, word.starts_with('0') ? 8 : 10);
    if (!size) return std::nullopt;
    return negative ? -std::int64_t{*size} : std::int64_t{*size};
}

/// Reads the header and the comments.
Result<FigletFont> read_header(Lines& lines) {
    constexpr std::string_view signature = "flf2a";
    std::string_view line = lines.take();
    if (!line.starts_with(signature) || line.size() == signature.size())
        return fail("a FIGlet font starts with {}, and this does not", signature);
    line.remove_prefix(signature.size());
    FigletFont font{.hard_blank = code_points(line).front()};
    line.remove_prefix(std::min(line.find_first_of(" \t", 1), line.size()));

    enum Field : std::uint8_t {
        height,
        baseline,
        longest,
        old_layout,
        comments,
        direction,
        layout
    };
    std::vector<int> fields;
    while (const auto number = to_number<int>(take_word(line))) fields.push_back(*number);
    if (fields.size() <= comments) return fail("the header needs five numbers");
    font.height = fields[height];
    if (font.height < 1 || font.height > FigletFont::max_height)
        return fail("the height is {}, and must be 1 to {}", font.height, FigletFont::max_height);
    font.is_right_to_left = fields.size() > direction && fields[direction] == 1;
    if (fields.size() > layout) {
        font.layout = fields[layout];
    } else if (fields[old_layout] == 0) {
        font.layout = FigletFont::fitting;
    } else if (fields[old_layout] > 0) {
        font.layout = (fields[old_layout] & FigletFont::smushing_rules) | FigletFont::smushing;
    }
    for (int left = fields[comments]; left > 0 && !lines.at_end(); --left) lines.take();
    return font;
}

/// Adds the next letter to the font, unless its code is no character's.
Result<> read_letter(Lines& lines, std::int64_t code, FigletFont& font, std::size_t& cells) {
    FigletFont::Letter rows;
    std::size_t width = 0;
    while (std::ssize(rows) < font.height) {
        if (lines.at_end()) return fail("the font ends before character {} does", code);
        std::u32string row = code_points(lines.take());
        row.erase(row.find_last_not_of(U" \t") + 1);
        // The row ends in one or two of any character that the font's author chose as a mark.
        if (!row.empty()) row.erase(row.find_last_not_of(row.back()) + 1);
        width = std::max(width, row.size());
        if (width > FigletFont::max_letter_width)
            return fail("a letter has at most {} columns", FigletFont::max_letter_width);
        rows.push_back(std::move(row));
    }
    if (code < 0 || width == 0) return {};
    // Padding short rows must not make a small file into a large font.
    cells += width * rows.size();
    if (cells > FigletFont::max_bytes)
        return fail("a font has at most {} cells", FigletFont::max_bytes);
    for (std::u32string& row : rows) row.resize(width, ' ');
    font.letters[static_cast<char32_t>(code)] = std::move(rows);
    return {};
}

Result<FigletFont> read_font(Lines& lines) {
    HANJI_ASSIGN(FigletFont font, read_header(lines));
    std::size_t cells = 0;
    for (char32_t code = ' '; code <= '~'; ++code) HANJI_TRY(read_letter(lines, code, font, cells));
    // These are required too, but many fonts stop short of them.
    for (const char32_t code : std::u32string_view(U"ÄÖÜäöüß")) {
        if (!lines.at_end()) HANJI_TRY(read_letter(lines, code, font, cells));
    }
    while (!lines.at_end()) {
        std::string_view line = lines.take();
        const std::string_view word = take_word(line);
        if (word.empty()) continue;
        const auto code = code_of(word);
        if (!code) return fail("expected a character's code, not {}", quoted_excerpt(word));
        HANJI_TRY(read_letter(lines, *code, font, cells));
    }
    return font;
}

}  // namespace

Result<FigletFont> FigletFont::parse(std::string_view bytes) {
    if (bytes.size() > max_bytes) return fail("a font has at most {} MiB", max_bytes >> 20);
    if (bytes.starts_with("PK\x03\x04")) return fail("the font is zipped; unzip it first");
    const std::string text = TextDecoder().decode(bytes);
    Lines lines(text);
    auto font = read_font(lines);
    return at_place(fmt::format("line {}", lines.number()), std::move(font));
}

}  // namespace hanji
