#include "common/passage/finding.hpp"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "common/passage/columns.hpp"
#include "common/passage/drawn_lines.hpp"
#include "common/passage/margins.hpp"
#include "common/passage/markdown.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

using Kind = Passage::Kind;

int count_of(const Lines& text) {
    return static_cast<int>(text.size());
}

/// Whether it counts as a block outside Markdown too. There, indentation does not make one, and a
/// long row of tildes is more likely a part of a picture.
bool is_surely_fenced(const CodeBlock& block) {
    return block.is_closed &&
           (block.marks[0] == '`' || block.marks.size() <= 4 || !block.content.language.empty());
}

/// The code blocks among the rows of a passage, which may be the whole text.
std::vector<Passage> blocks_within(const Lines& text, const Passage& around, bool is_markdown) {
    std::vector<Passage> blocks;
    const auto has_marks = [](const std::string& line) {
        return line.find("```") != std::string::npos || line.find("~~~") != std::string::npos;
    };
    if (!is_markdown && std::ranges::none_of(around.lines.of(text), has_marks)) return blocks;
    const int top = around.lines.begin;
    for (CodeBlock& block :
         code_blocks_of(fmt::format("{}\n", fmt::join(rows_of(text, around), "\n")))) {
        if (!is_markdown && !is_surely_fenced(block)) continue;
        const LineRange lines{top + block.content.first_line - 1, top + block.content.last_line};
        const bool is_fenced = !block.marks.empty();
        // Below a list's bullet, its item goes on with blanks.
        std::ranges::replace_if(block.lead, [](char byte) { return byte != '>'; }, ' ');
        const std::string lead = around.margin + block.lead;
        blocks.push_back(
            {.kind = Kind::block,
             .lines = lines,
             .outer = {lines.begin - (is_fenced ? 1 : 0), lines.end + (block.is_closed ? 1 : 0)},
             .margin = (is_fenced ? margin_within : margin_after)(lead, lines.of(text)),
             .forbidden = around.forbidden,
             .fence = block.marks});
    }
    return blocks;
}

/// The lines from `first` on that have its marker, in its column. Blank lines between two parts of
/// a drawing do not end them.
LineRange marked_run(const Lines& text, int first) {
    const auto belongs = [&](const std::string& line) {
        return marker_of(line) == marker_of(text[first]) &&
               columns_of(indentation_of(line)) == columns_of(indentation_of(text[first]));
    };
    LineRange run{first, first + 1};
    for (int line = run.end; line < count_of(text); ++line) {
        if (is_blank(text[line])) continue;
        const bool is_joined =
            line == run.end || (is_drawn(text[run.end - 1]) && is_drawn(text[line]));
        if (!is_joined || !belongs(text[line])) break;
        run.end = line + 1;
    }
    return run;
}

/// Whether the marker of these lines is the left edge of a picture that goes on above or below.
bool is_part_of_picture(const Lines& text, LineRange run) {
    const std::string_view marker = marker_of(text[run.begin]);
    if (marker.starts_with("//")) return false;
    const bool is_walled = std::ranges::all_of(
        run.of(text), [&](std::string_view line) { return trimmed(line).ends_with(marker[0]); });
    return std::ranges::any_of(std::array{run.begin - 1, run.end}, [&](int line) {
        if (line < 0 || line >= count_of(text)) return false;
        return starts_drawn(text[line]) || (is_walled && trimmed(text[line]).starts_with(marker));
    });
}

/// Cuts a text into passages, from its top. Only blank lines belong to none.
class PassageScanner {
public:
    PassageScanner(const Lines& text, Syntax syntax)
        : text_(text), syntax_(syntax), comments_(text, syntax) {
        for (Passage& block :
             blocks_within(text, {.lines = {0, count_of(text)}}, syntax.is_markdown))
            blocks_.emplace(block.outer.begin, std::move(block));
    }

    std::optional<Passage> next() {
        while (line_ < count_of(text_) && is_blank(text_[line_])) ++line_;
        const int start = line_;
        while (!found_ && line_ < count_of(text_) && !is_blank(text_[line_])) look_at_line();
        if (line_ > start) {
            const LineRange lines{start, line_};
            return Passage{.lines = lines, .margin = margin_after("", lines.of(text_))};
        }
        if (found_) line_ = found_->outer.end;
        return std::exchange(found_, std::nullopt);
    }

private:
    /// Finds the passage that starts here, or else steps over lines of a paragraph.
    void look_at_line() {
        const std::string_view marker = marker_of(text_[line_]);
        if (const auto block = blocks_.find(line_); block != blocks_.end()) {
            found_ = block->second;
        } else if (marker.empty() || (syntax_.is_markdown && marker != ">")) {
            found_ = comments_.opening_at(line_);
            if (!found_) ++line_;
        } else if (const LineRange run = marked_run(text_, line_); is_part_of_picture(text_, run)) {
            line_ = run.end;
        } else {
            found_ = {.kind = marker == ">" ? Kind::quote : Kind::comment,
                      .lines = run,
                      .margin = common_margin(run.of(text_)),
                      .continues_at_backslash = syntax_.continues_comments};
        }
    }

    const Lines& text_;
    Syntax syntax_;
    BlockComments comments_;
    /// By their first lines.
    std::map<int, Passage> blocks_;
    int line_ = 0;
    /// It starts at `line_`.
    std::optional<Passage> found_;
};

std::vector<Passage> fences_within(const Lines& text, const Passage& passage) {
    if (!passage.fence.empty()) return {};
    return blocks_within(text, passage, /*is_markdown=*/false);
}

/// The innermost passage that has all these lines.
std::optional<Passage> passage_around(const Lines& text, Syntax syntax, LineRange lines) {
    PassageScanner scanner(text, syntax);
    auto passage = scanner.next();
    while (passage && passage->outer.end <= lines.begin) passage = scanner.next();
    if (!passage || !passage->outer.contains(lines)) return std::nullopt;
    for (Passage& fence : fences_within(text, *passage)) {
        if (fence.outer.contains(lines)) return std::move(fence);
    }
    return passage;
}

Result<> check_within(const Lines& text, int last_line) {
    if (last_line <= count_of(text)) return {};
    return fail("there is no line {}; {}", last_line,
                text.empty() ? "it is empty" : fmt::format("the last is {}", text.size()));
}

}  // namespace

Result<Passage> passage_at(const Lines& text, Syntax syntax, int line) {
    HANJI_TRY(check_within(text, line + 1));
    if (auto passage = passage_around(text, syntax, {line, line + 1})) return *std::move(passage);
    return fail("line {0} is blank, and in no comment or block; to draw there, use --lines {0}-{0}",
                line + 1);
}

Result<Passage> passage_of_lines(const Lines& text, Syntax syntax, LineRange lines) {
    HANJI_TRY(check_within(text, lines.end));
    Passage passage{.lines = lines, .margin = common_margin(lines.of(text))};
    auto around = passage_around(text, syntax, lines);
    if (!around || !around->lines.contains(lines)) return passage;

    if (lines.begin > around->lines.begin) around->opening.clear();
    if (lines.end < around->lines.end) around->closing.clear();
    if (around->kind == Kind::paragraph) around->margin = margin_after("", lines.of(text));
    around->continues_at_backslash &= lines.end == around->lines.end;
    around->lines = around->outer = lines;
    return *std::move(around);
}

Passage passage_of_excerpt(const Lines& text) {
    const LineRange all{0, count_of(text)};
    LineRange inked = all;
    while (inked.size() > 0 && is_blank(text[inked.begin])) ++inked.begin;
    while (inked.size() > 0 && is_blank(text[inked.end - 1])) --inked.end;
    const auto around = passage_around(text, Syntax::of_extension(""), inked);
    if (around && around->kind != Kind::paragraph) return *around;
    return {.lines = all, .margin = common_margin(text)};
}

std::vector<FoundDiagram> diagrams_in(const Lines& text, Syntax syntax) {
    const bool is_one_picture = 2 * std::ranges::count_if(text, is_drawn) >=
                                std::ssize(text) - std::ranges::count_if(text, is_blank);
    std::vector<FoundDiagram> found;
    const auto add_if_drawn = [&](const Passage& passage) {
        const Lines rows = rows_of(text, passage);
        if (found.size() < max_found_diagrams && is_diagram(rows))
            found.push_back({passage, first_words(rows)});
    };
    PassageScanner scanner(text, syntax);
    while (const auto passage = scanner.next()) {
        const bool is_paragraph = passage->kind == Kind::paragraph;
        if (is_paragraph && is_one_picture) continue;
        // Code and tables have arrows too.
        if (std::ranges::none_of(passage->lines.of(text), is_paragraph ? has_wall : is_drawn))
            continue;
        const std::size_t count = found.size();
        std::ranges::for_each(fences_within(text, *passage), add_if_drawn);
        if (found.size() == count) add_if_drawn(*passage);
    }
    return found;
}

}  // namespace hanji
