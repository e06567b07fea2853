#include "common/system/environment.hpp"

#include <array>
#include <cstdlib>
#include <random>

#include <pwd.h>
#include <unistd.h>

namespace hanji {
namespace {

/// A field of the user's entry in the password database, or nothing.
std::string account_field(char* passwd::* field) {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    ::getpwuid_r(::getuid(), &entry, strings.data(), strings.size(), &found);
    return found != nullptr ? entry.*field : "";
}

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    // The XDG specification says to ignore relative paths.
    const std::filesystem::path chosen = environment_variable(variable);
    if (chosen.is_absolute()) return chosen / "hanji";
    std::filesystem::path home = environment_variable("HOME");
    if (home.empty()) home = account_field(&passwd::pw_dir);
    return home / under_home / "hanji";
}

}  // namespace

Time current_time() {
    return std::chrono::time_point_cast<Duration>(std::chrono::system_clock::now());
}

Time steady_time() {
    using std::chrono::steady_clock;
    static const auto offset = std::chrono::system_clock::now().time_since_epoch() -
                               steady_clock::now().time_since_epoch();
    return Time(
        std::chrono::duration_cast<Duration>(steady_clock::now().time_since_epoch() + offset));
}

std::uint64_t random_id() {
    std::random_device source;
    return std::uniform_int_distribution<std::uint64_t>(1)(source);
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string login_name() {
    for (const char* variable : {"USER", "LOGNAME"}) {
        if (std::string name = environment_variable(variable); !name.empty()) return name;
    }
    const std::string name = account_field(&passwd::pw_name);
    return name.empty() ? "guest" : name;
}

std::filesystem::path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::filesystem::path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace hanji
