#include "common/text/times.hpp"

#include <ctime>

#include <fmt/chrono.h>

namespace hanji {
namespace {

std::time_t seconds_of(Time time) {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

}  // namespace

std::string iso_time(Time time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(seconds_of(time)),
                       to_ms(time) % 1000);
}

std::string local_time(Time time) {
    const std::time_t seconds = seconds_of(time);
    std::tm local{};
    ::localtime_r(&seconds, &local);
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", local);
}

}  // namespace hanji
