#include "common/notation/labels.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "common/graph/graph.hpp"
#include "common/notation/cursor.hpp"
#include "common/passage/markdown.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji::notation {
namespace {

/// Markup may take this many times the bytes of its words.
constexpr std::size_t most_markup = 16;

/// Mermaid writes `#` for both `&` and `&#`.
std::string with_entities_decoded(std::string_view text, bool takes_hashes) {
    std::string decoded;
    while (!text.empty()) {
        const std::size_t length = text[0] == '&' || takes_hashes ? entity_length(text) : 0;
        const std::string_view part = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(part.size());
        std::string meaning(part);
        if (length > 0) {
            const bool is_number = part[0] == '#' && to_number<int>(part.substr(1, length - 2));
            const std::string entity = fmt::format("&{}", part.substr(is_number ? 0 : 1));
            if (std::string known = without_markdown(entity); known != entity)
                meaning = known.empty() ? " " : std::move(known);
        }
        decoded += meaning;
    }
    return decoded;
}

/// What stands for a tag. Nothing if it is none of HTML's, as in List<String>.
std::optional<std::string_view> meaning_of_tag(std::string_view tag) {
    constexpr std::string_view breaks = " br hr tr p div li ul ol h1 h2 h3 h4 h5 h6 pre ";
    constexpr std::string_view gaps = " td th vr ";
    constexpr std::string_view others =
        " a b big center code del em font i img ins kbd mark o s small span strike strong sub sup "
        "table tbody thead tt u ";
    const bool closes = tag.starts_with('/');
    tag.remove_prefix(closes ? 1 : 0);
    const std::string name = ascii_lower(tag.substr(0, tag.find_first_of(" \t\n/")));
    // Only br makes an empty row.
    if (name == "br") return "\n";
    if (is_among(name, breaks)) return "\r";
    if (is_among(name, gaps)) return "  ";
    if (is_among(name, others)) return "";
    return std::nullopt;
}

std::string without_tags(std::string_view text, bool keeps_line_ends) {
    std::string plain;
    while (!text.empty()) {
        const std::size_t end =
            text[0] == '<' ? text.find_first_of("<>", 1) : std::string_view::npos;
        std::optional<std::string_view> meaning;
        if (end != std::string_view::npos && text[end] == '>')
            meaning = text.starts_with("<!--") ? "" : meaning_of_tag(text.substr(1, end - 1));
        if (!meaning) {
            plain += text[0] == '\n' && !keeps_line_ends ? ' ' : text[0];
            text.remove_prefix(1);
            continue;
        }
        text.remove_prefix(end + 1);
        if (meaning == "\n" || meaning == "\r") {
            plain.erase(plain.find_last_not_of(" \t") + 1);
            text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
        }
        plain += meaning != "\r" ? *meaning : plain.ends_with('\n') ? "" : "\n";
    }
    return plain;
}

/// Font Awesome's, such as fa:fa-car.
std::string without_icons(std::string text) {
    for (std::size_t at = 0; (at = text.find(":fa-", at)) != std::string::npos; ++at) {
        const std::size_t start = text.rfind("fa", at);
        if (start == std::string::npos || at - start > 3) continue;
        const std::size_t end =
            text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", at + 1);
        text.erase(start, end - start);
        at = start;
    }
    return text;
}

/// With single spaces, at most one empty row together, and no control characters.
Result<std::string> tidied(std::string_view text) {
    std::string label;
    int line_ends = 0;
    bool has_space = false;
    while (!text.empty()) {
        const char32_t code = take_code_point(text).value_or(replacement_character);
        if (code == '\n') {
            ++line_ends;
        } else if (code == ' ' || code == '\t' || code == U'\u00A0') {
            has_space = true;
        } else if (!is_control(code)) {
            if (!label.empty() && line_ends > 0) label.append(std::min(line_ends, 2), '\n');
            if (!label.empty() && line_ends == 0 && has_space) label += ' ';
            append_utf8(label, code);
            line_ends = 0;
            has_space = false;
        }
    }
    if (label.size() <= graph::max_label_bytes) return label;
    return fail("the label {} has more than {} bytes", quoted_excerpt(label),
                graph::max_label_bytes);
}

bool take_ends(std::string_view& text, char mark) {
    const bool has_them = text.size() >= 2 && text.front() == mark && text.back() == mark;
    if (has_them) text = text.substr(1, text.size() - 2);
    return has_them;
}

}  // namespace

Result<std::string> mermaid_label(std::string_view source) {
    if (source.size() > most_markup * graph::max_label_bytes) return tidied(source);
    source = trimmed(source);
    const bool is_markdown = (take_ends(source, '"') && take_ends(source, '`')) ||
                             source.find("**") != std::string_view::npos;
    std::string text = without_icons(without_tags(source, /*keeps_line_ends=*/true));
    boost::replace_all(text, "\\n", "\n");
    if (is_markdown) {
        const std::string marked = std::exchange(text, {});
        for (Cursor lines(marked, 1); !lines.rest().empty(); lines.take(1))
            text += without_markdown(lines.take_rest_of_line()) + '\n';
    }
    return tidied(with_entities_decoded(text, /*takes_hashes=*/true));
}

Result<std::string> html_label(std::string_view source) {
    return plain_label(without_tags(source, /*keeps_line_ends=*/false));
}

Result<std::string> plain_label(std::string_view source) {
    return tidied(with_entities_decoded(source, /*takes_hashes=*/false));
}

}  // namespace hanji::notation
