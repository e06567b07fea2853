#include "common/artwork/settings.hpp"

namespace hanji {

void apply(const Setting& setting, SettingValues& values) {
    if (setting.value.empty()) {
        values.erase(setting.key);
    } else {
        values[setting.key] = setting.value;
    }
}

const std::string& value_of(const SettingValues& values, SettingKey key) {
    static const std::string unset;
    const auto found = values.find(key);
    return found != values.end() ? found->second : unset;
}

std::vector<Setting> difference(const SettingValues& from, const SettingValues& to) {
    std::vector<Setting> writes;
    for (const auto& [key, value] : from) {
        if (!to.contains(key)) writes.push_back({key, {}});
    }
    for (const auto& [key, value] : to) {
        if (value_of(from, key) != value) writes.push_back({key, value});
    }
    return writes;
}

}  // namespace hanji
