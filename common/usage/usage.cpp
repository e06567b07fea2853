#include "common/usage/usage.hpp"

namespace hanji {

std::vector<std::string> Option::spellings() const {
    const std::size_t comma = names.find(',');
    if (comma == std::string::npos) return {names};
    return {names.substr(0, comma), names.substr(comma + 1)};
}

Option& Usage::add(std::string names, std::string placeholder, std::string& target,
                   std::string about) {
    return add(
        std::move(names), std::move(placeholder), target,
        [](const std::string& value) { return Result<std::string>(value); }, std::move(about));
}

Option& Usage::add_flag(std::string names, bool& target, std::string about) {
    return add(
        std::move(names), "", target, [](const std::string&) { return Result<bool>(true); },
        std::move(about));
}

}  // namespace hanji
