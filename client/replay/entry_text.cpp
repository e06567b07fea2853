#include "client/replay/entry_text.hpp"

#include <fmt/chrono.h>

#include "common/script/parser.hpp"

namespace hanji {
namespace {

std::time_t seconds_of(Time time) {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

}  // namespace

std::string describe_command(const Entry& entry) {
    std::string text = format_command(entry.command);
    const Style& pen = entry.command.pen;
    if (!entry.step_author.empty()) {
        text += fmt::format("  # {}'s step {}", entry.step_author, entry.step);
    } else if (!pen.foreground.is_default() || !pen.background.is_default()) {
        text += fmt::format("  # {} on {}", pen.foreground.name(), pen.background.name());
    }
    return text;
}

std::string iso_time(Time time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(seconds_of(time)),
                       to_ms(time) % 1000);
}

std::string local_time(Time time) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::localtime(seconds_of(time)));
}

}  // namespace hanji
