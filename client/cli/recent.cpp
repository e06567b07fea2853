#include "client/cli/recent.hpp"

#include <ranges>

#include <fmt/ranges.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

constexpr std::size_t max_recent = 20;
constexpr std::size_t max_list_bytes = 100'000;

std::filesystem::path list_file() {
    return state_folder() / "recent";
}

std::vector<std::string> read_list() {
    const std::string text = read_file(list_file(), max_list_bytes).value_or("");
    std::vector<std::string> names;
    for (const auto line : std::views::split(text, '\n')) {
        const std::string name(line.begin(), line.end());
        if (!name.empty() && is_printable(name) && names.size() < max_recent) names.push_back(name);
    }
    return names;
}

bool is_gone(const std::string& name) {
    if (Address::has_scheme(name)) return false;
    const auto target = parse_target(name);
    const auto* path = target ? std::get_if<std::filesystem::path>(&target->place) : nullptr;
    std::error_code error;
    return path == nullptr || !std::filesystem::exists(*path, error);
}

}  // namespace

void note_recent(const Target& target) {
    const std::string name = lasting_name(target);
    if (!is_printable(name) || !make_folders(state_folder())) return;
    std::vector<std::string> names = read_list();
    std::erase(names, name);
    names.insert(names.begin(), name);
    names.resize(std::min(names.size(), max_recent));
    std::ignore = write_file(list_file(), fmt::format("{}\n", fmt::join(names, "\n")),
                             {.sync = false, .secret = true});
}

std::vector<std::string> recent_names() {
    std::vector<std::string> names = read_list();
    std::erase_if(names, is_gone);
    return names;
}

}  // namespace hanji::cli
