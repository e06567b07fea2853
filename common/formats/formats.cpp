#include "common/formats/formats.hpp"

#include <array>
#include <ranges>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr auto formats = std::to_array<Format>({
    {"txt", write_text},
    {"ansi", write_ansi},
    {"bmp", write_bmp},
});

}  // namespace

std::span<const Format> format_table() {
    return formats;
}

Result<const Format*> format_named(std::string_view name) {
    const auto* found = std::ranges::find(formats, ascii_lower(name), &Format::name);
    if (found != formats.end()) return found;
    return fail("there is no format {}; use one of {}", quoted_excerpt(name),
                fmt::join(formats | std::views::transform(&Format::name), ", "));
}

const Format& format_of_file(const std::filesystem::path& path) {
    const std::string extension = path.extension();
    return *format_named(extension.substr(extension.empty() ? 0 : 1)).value_or(&formats.front());
}

}  // namespace hanji
