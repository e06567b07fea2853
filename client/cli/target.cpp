#include "client/cli/target.hpp"

#include "client/picture/picture_file.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

/// A-B or A, from 1.
Result<LineRange> parse_lines(std::string_view text) {
    const std::size_t dash = text.find_first_of("-,");
    const int first = to_number<int>(text.substr(0, dash)).value_or(0);
    const int last = dash == text.npos ? first : to_number<int>(text.substr(dash + 1)).value_or(0);
    if (first < 1 || last < first)
        return fail("{} is no line or range; write one such as 7 or 7-12, from 1",
                    quoted_excerpt(text));
    return LineRange{first - 1, last};
}

/// Compilers and grep add a column or a colon to the line's number.
Result<Part> parse_part(std::string_view text) {
    const std::string_view first = text.substr(0, text.find(':'));
    HANJI_ASSIGN(const LineRange lines, parse_lines(first));
    if (first.find('-') != std::string_view::npos) return Part{.lines = lines};
    return Part{.line = lines.begin};
}

}  // namespace

const fs::path* Target::file() const {
    const auto* path = std::get_if<fs::path>(&place);
    return path != nullptr && (!part.is_whole() || !is_room_file(*path)) ? path : nullptr;
}

bool Target::is_stdin() const {
    const auto* path = std::get_if<fs::path>(&place);
    return path != nullptr && *path == "-";
}

Result<Opening> parse_file(std::string_view text) {
    std::error_code error;
    const std::size_t numbers =
        fs::exists(text, error) ? text.size() : text.find_last_not_of("0123456789:-") + 1;
    for (std::size_t colon = text.size(); colon-- > numbers;) {
        if (text[colon] != ':' || !fs::is_regular_file(text.substr(0, colon), error)) continue;
        HANJI_ASSIGN(const Part part, parse_part(text.substr(colon + 1)));
        return Opening{text.substr(0, colon), part};
    }
    return Opening{text};
}

Result<Target> parse_target(std::string_view text) {
    HANJI_ASSIGN(const Opening file, parse_file(text));
    if (!file.part.is_whole()) return Target{file.path, file.part};
    HANJI_ASSIGN(RoomPlace place, parse_room_place(text));
    return Target{std::move(place)};
}

std::string lasting_name(const Target& target) {
    const auto* path = std::get_if<fs::path>(&target.place);
    if (path == nullptr) return describe(target.place);
    std::error_code error;
    const std::string name = fs::absolute(*path, error).lexically_normal();
    const auto& [line, lines] = target.part;
    if (lines) return fmt::format("{}:{}-{}", name, lines->begin + 1, lines->end);
    return line ? fmt::format("{}:{}", name, *line + 1) : name;
}

Option& add_lines(Usage& usage, Part& part) {
    const auto parse = [&part](const std::string& text) -> Result<Part> {
        if (!part.is_whole()) return fail("the file's name has a line already");
        return parse_lines(text).map([](LineRange lines) { return Part{.lines = lines}; });
    };
    return usage.add("--lines", "A-B", part, parse, "Edit just these lines of the file");
}

}  // namespace hanji::cli
