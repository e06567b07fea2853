#include "common/passage/markdown.hpp"

#include <algorithm>

#include <cmark.h>

#include "common/base/owned.hpp"

namespace hanji {
namespace {

/// The lines as cmark counts them.
std::vector<std::string_view> source_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(lines.back().size());
        if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

/// The backticks or tildes at the start of `text`, if they are enough for a fence.
std::string_view marks_at(std::string_view text) {
    if (!text.starts_with("```") && !text.starts_with("~~~")) return {};
    return text.substr(0, text.find_first_not_of(text.front()));
}

CodeBlock block_of(cmark_node* node, const std::vector<std::string_view>& lines) {
    const int start = cmark_node_get_start_line(node);
    const std::string_view line = lines[start - 1];
    const std::string_view lead = line.substr(0, cmark_node_get_start_column(node) - 1);
    const std::string_view info = cmark_node_get_fence_info(node);
    const std::string_view text = cmark_node_get_literal(node);
    // cmark does not say which kind a block is. Only an indented one holds its own first line.
    std::string_view marks = marks_at(line.substr(lead.size()));
    if (info.empty() && text.starts_with(marks)) marks = {};

    const int first = marks.empty() ? start : start + 1;
    const int last = first + static_cast<int>(std::ranges::count(text, '\n')) - 1;
    const bool is_closed = !marks.empty() && last < std::ssize(lines) &&
                           last < cmark_node_get_end_line(node) &&
                           lines[last].find(marks) != std::string_view::npos;
    const std::string language(info.substr(0, info.find_first_of(" \t")));
    return {{first, last, language, std::string(text)},
            std::string(lead),
            std::string(marks),
            is_closed};
}

template <class Visit>
void for_each_node(std::string_view markdown, Visit visit) {
    const Owned<cmark_node, cmark_node_free> document(
        cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT));
    const Owned<cmark_iter, cmark_iter_free> walk(cmark_iter_new(document.get()));
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) visit(cmark_iter_get_node(walk.get()));
}

}  // namespace

std::vector<CodeBlock> code_blocks_of(std::string_view markdown) {
    const auto lines = source_lines(markdown);
    std::vector<CodeBlock> blocks;
    for_each_node(markdown, [&](cmark_node* node) {
        if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK)
            blocks.push_back(block_of(node, lines));
    });
    return blocks;
}

std::string without_markdown(std::string_view line) {
    // After a first word, nothing can begin a heading or a list.
    const std::string lead = "x ";
    std::string words;
    for_each_node(lead + std::string(line), [&](cmark_node* node) {
        if (const char* text = cmark_node_get_literal(node)) words += text;
    });
    return words.erase(0, lead.size());
}

std::vector<Fence> fences_of(std::string_view markdown) {
    std::vector<Fence> fences;
    for (CodeBlock& block : code_blocks_of(markdown)) {
        if (!block.marks.empty()) fences.push_back(std::move(block.content));
    }
    return fences;
}

}  // namespace hanji
