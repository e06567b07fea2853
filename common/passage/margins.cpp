#include "common/passage/margins.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "common/passage/columns.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// What may follow a marker without a blank between them.
enum class Follower : std::uint8_t { anything, drawing, nothing };

struct Marker {
    std::string_view text;
    Follower follower;
    /// What makes it a documentation comment.
    std::string_view suffixes;
};

// Going by these and not by the file's name serves every language, and stdin too.
constexpr auto markers = std::to_array<Marker>({
    {"//", Follower::anything, "!"},
    {"#", Follower::drawing, "'"},
    {"--", Follower::drawing},
    {";", Follower::drawing},
    {"%", Follower::drawing},
    {"\"", Follower::nothing},
    {"'", Follower::nothing},
    {"!", Follower::nothing},
});

/// More of the same character are a rule across the page.
constexpr std::size_t longest_marker = 4;

bool may_follow(Follower follower, std::string_view rest) {
    if (rest.empty() || is_blank(rest.substr(0, 1)) || follower == Follower::anything) return true;
    // Not #include, #!/bin/sh, #[test], --flag or -->.
    return follower == Follower::drawing &&
           std::isalnum(static_cast<unsigned char>(rest[0])) == 0 &&
           std::string_view("![>{}").find(rest[0]) == std::string_view::npos;
}

/// As marker_of(), and also the star in a block comment that is seen without its ends.
std::string_view marker_or_star_of(std::string_view line) {
    const std::string_view text = trimmed(line);
    const bool is_star = !indentation_of(line).empty() && text.starts_with('*') &&
                         may_follow(Follower::nothing, text.substr(1));
    return is_star ? text.substr(0, 1) : marker_of(line);
}

/// The line's indentation and its marker.
std::string_view lead_of(std::string_view line) {
    const std::string_view marker = marker_or_star_of(line);
    if (marker == ">")
        return line.substr(0, line.find_last_of('>', line.find_first_not_of("> \t")) + 1);
    return line.substr(0, indentation_of(line).size() + marker.size());
}

}  // namespace

std::string_view marker_of(std::string_view line) {
    const std::string_view text = trimmed(line);
    if (text.starts_with('>')) return text.substr(0, 1);
    for (const Marker& marker : markers) {
        if (!text.starts_with(marker.text) || text.starts_with("\"\"") || text.starts_with("''"))
            continue;
        std::size_t length = std::min(text.find_first_not_of(marker.text[0]), text.size());
        if (length > longest_marker) return {};
        if (text.find_first_of(marker.suffixes, length) == length) ++length;
        if (may_follow(marker.follower, text.substr(length))) return text.substr(0, length);
    }
    return {};
}

std::string margin_within(std::string_view lead, std::span<const std::string> lines) {
    std::string look = look_of(lead);
    look.resize(columns_of(lead), ' ');
    std::string_view model = lead;
    bool has_model = false;
    for (const std::string& line : lines) {
        const std::string other = look_of(line);
        const auto [here, there] = std::ranges::mismatch(look, other);
        if (there == other.end()) continue;
        look.erase(here, look.end());
        if (!std::exchange(has_model, true)) model = line;
    }
    return spelled_like(look, first_columns(model, static_cast<int>(look.size())));
}

std::string margin_after(std::string_view lead, std::span<const std::string> lines) {
    const int start = columns_of(lead);
    std::size_t depth = is_blank(lead) ? 0 : 1;
    for (const std::string& line : lines) {
        const std::string row = look_of(line, start);
        if (row.empty()) continue;
        depth = indentation_of(row).size();
        break;
    }
    return margin_within(std::string(lead) + std::string(depth, ' '), lines);
}

std::string common_margin(std::span<const std::string> lines) {
    const auto first = std::ranges::find_if_not(lines, is_blank);
    if (first == lines.end()) return {};
    const std::string_view marker = marker_or_star_of(*first);
    const int depth = columns_of(indentation_of(*first));
    const bool is_marked = std::ranges::all_of(lines, [&](const std::string& line) {
        return is_blank(line) ||
               (marker_or_star_of(line) == marker && columns_of(indentation_of(line)) == depth);
    });
    return margin_after(is_marked && !marker.empty() ? lead_of(*first) : "", lines);
}

}  // namespace hanji
