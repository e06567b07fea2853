#include "common/passage/block_comments.hpp"

#include <algorithm>
#include <array>

#include "common/passage/columns.hpp"
#include "common/passage/margins.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Marks {
    std::string_view open;
    std::string_view close;
    /// What may follow the opening mark, or precede the closing one, as a part of it.
    std::string_view padding;

    bool is_string() const { return open == close; }
};

constexpr Marks c_marks{"/*", "*/", "*!"};
constexpr Marks html_marks{"<!--", "-->"};
constexpr std::array all_marks{c_marks, html_marks, Marks{R"(""")", R"(""")"}, Marks{"'''", "'''"}};

/// Where a comment is.
struct Extent {
    Marks marks;
    LineRange outer;
    /// In its first line, where its mark starts and ends. In its last, where the other starts.
    std::size_t open_at = 0;
    std::size_t text_at = 0;
    std::size_t close_at = 0;
};

bool starts_line(std::string_view line, std::size_t at, const Marks& marks) {
    const std::string_view before = trimmed(line.substr(0, at));
    // A docstring may be raw, or formatted.
    return before.empty() || (marks.is_string() && before.size() <= 2 &&
                              before.find_first_not_of("rRuUfFbB") == npos);
}

/// After code, only a mark between blanks counts, and so not the one in `rm build/*`.
bool opens_comment(std::string_view line, std::size_t at, const Marks& marks) {
    if (marks.is_string() || starts_line(line, at, marks)) return true;
    return is_blank(line.substr(at - 1, 1)) && is_blank(line.substr(at + marks.open.size(), 1));
}

/// The margin of the rows that have lines of their own.
std::string margin_of(const Lines& lines, const Marks& marks, std::string_view indentation) {
    const std::string star = fmt::format("{} *", indentation);
    const auto has_star = [&](const std::string& line) {
        return is_blank(line) || line.starts_with(star);
    };
    if (marks.open == c_marks.open && std::ranges::all_of(lines, has_star))
        return margin_after(star, lines);
    if (std::ranges::all_of(lines, is_blank)) return std::string(indentation);
    std::string common = common_margin(lines);
    return marks.open == c_marks.open && trimmed(common) == "*" ? common : margin_after("", lines);
}

/// Makes the text on the comment's first line its first row.
void take_first_line(Passage& passage, std::string_view line, const Extent& extent) {
    const std::string_view mark = line.substr(0, extent.text_at);
    const std::string_view gap = indentation_of(line.substr(mark.size()));
    passage.opening = line.substr(0, mark.size() + gap.size());
    --passage.lines.begin;
    if (columns_of(passage.margin) <= columns_of(mark)) return;
    // The other rows are indented past the mark, so this one lines up with them.
    passage.margin.resize(first_columns(passage.margin, columns_of(passage.opening)).size());
    passage.opening = first_columns(line, std::max(columns_of(passage.margin), columns_of(mark)));
}

Passage passage_of(const Lines& text, const Extent& extent) {
    const auto& [marks, outer, open_at, text_at, close_at] = extent;
    Passage passage{Passage::Kind::comment, {outer.begin + 1, outer.end}, outer};
    passage.forbidden.emplace_back(marks.close);
    // Rust and Swift nest comments.
    if (marks.open == c_marks.open) passage.forbidden.emplace_back(marks.open);

    const std::string_view first = text[outer.begin];
    const std::string_view last = text[outer.end - 1];
    const std::string_view unpadded =
        last.substr(0, last.substr(0, close_at).find_last_not_of(marks.padding.substr(0, 1)) + 1);
    const std::string_view last_row = without_trailing_blanks(unpadded);
    const bool is_one_line = outer.size() == 1;
    if (is_one_line || !last_row.empty()) {
        passage.closing = last.substr(last_row.size());
    } else {
        --passage.lines.end;
    }
    passage.margin =
        margin_of(is_one_line ? Lines() : body_of(text, passage), marks, indentation_of(first));
    if (starts_line(first, open_at, marks) && !is_blank(first.substr(text_at)))
        take_first_line(passage, first, extent);
    return passage;
}

}  // namespace

Syntax Syntax::of_extension(std::string_view extension) {
    const std::string word = ascii_lower(extension);
    return {.is_markdown = is_among(word, " .md .markdown .mdx .mkd .qmd .rmd "),
            .has_docstrings =
                extension.empty() ||
                is_among(word, " .py .pyi .pyw .ex .exs .jl .java .kt .scala .swift .toml "),
            .continues_comments =
                is_among(word, " .c .h .cc .cpp .cxx .hh .hpp .hxx .m .mm .cu .ino ")};
}

std::optional<Passage> BlockComments::opening_at(int line) {
    const std::string_view first = text_[line];
    const Marks& marks = *std::ranges::min_element(
        all_marks, {}, [&](const Marks& each) { return first.find(each.open); });
    Extent extent{marks, {line, line}, first.find(marks.open)};
    if (extent.open_at == npos || missing_.contains(marks.close)) return std::nullopt;
    if (marks.is_string() ? !syntax_.has_docstrings
                          : syntax_.is_markdown && marks.open != html_marks.open)
        return std::nullopt;
    if (!opens_comment(first, extent.open_at, marks)) return std::nullopt;

    const std::size_t after_mark = extent.open_at + marks.open.size();
    extent.text_at = std::min(first.find_first_not_of(marks.padding, after_mark), first.size());
    for (extent.close_at = npos; extent.close_at == npos; ++extent.outer.end) {
        if (extent.outer.end == std::ssize(text_)) {
            missing_.insert(marks.close);
            return std::nullopt;
        }
        extent.close_at =
            text_[extent.outer.end].find(marks.close, extent.outer.end == line ? after_mark : 0);
    }
    if (extent.outer.size() == 1) {
        const std::size_t start = std::min(extent.text_at, extent.close_at);
        const bool has_text =
            first.substr(0, extent.close_at).find_first_not_of(" \t*", start) != npos;
        if (!has_text || !starts_line(first, extent.open_at, marks)) return std::nullopt;
    }
    return passage_of(text_, extent);
}

}  // namespace hanji
