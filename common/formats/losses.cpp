#include "common/formats/losses.hpp"

#include <fmt/format.h>

namespace hanji {

Losses::Kind& Losses::kind(std::string_view what) {
    const auto found = std::ranges::find(kinds_, what, &Kind::what);
    return found != kinds_.end() ? *found : kinds_.emplace_back(Kind{std::string(what)});
}

void Losses::add(std::string_view what) {
    kind(what);
}

void Losses::add(std::string_view what, Point where, std::string_view sample) {
    constexpr std::size_t most_named = 5;
    Kind& lost = kind(what);
    if (std::ranges::count(lost.named, where) > 0) return;
    ++lost.cells;
    if (lost.named.size() == most_named) return;
    lost.named.push_back(where);
    lost.places += fmt::format(" {},{}", origin_.x + where.x + 1, origin_.y + where.y + 1);
    if (!sample.empty()) lost.places += fmt::format(" ({})", sample);
}

void Losses::remark(std::string_view what) {
    kind(what).is_remark = true;
}

Losses Losses::without_remarks() const {
    Losses real = *this;
    std::erase_if(real.kinds_, [](const Kind& each) { return each.is_remark; });
    return real;
}

std::vector<std::string> Losses::messages() const {
    std::vector<std::string> lines;
    for (const Kind& lost : kinds_) {
        std::string& line = lines.emplace_back(lost.what);
        if (lost.cells > 0) line += ", at" + lost.places;
        if (const auto more = lost.cells - std::ssize(lost.named); more > 0)
            line += fmt::format(" and {} more", more);
    }
    return lines;
}

}  // namespace hanji
