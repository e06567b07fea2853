#include "server/history/setting_writes.hpp"

namespace hanji::server {
namespace {

std::size_t weight_of(const std::vector<Setting>& settings) {
    constexpr std::size_t bookkeeping = 128;
    std::size_t bytes = 0;
    for (const Setting& setting : settings) bytes += bookkeeping + setting.value.size();
    return bytes;
}

}  // namespace

SettingValues SettingWrites::values() const {
    SettingValues values = base_;
    for (const auto& [key, writes] : live_) {
        const auto& [seq, index] = *writes.rbegin();
        apply(written_.at(seq)[index], values);
    }
    return values;
}

std::span<const Setting> SettingWrites::written_by(Seq seq) const {
    const auto found = written_.find(seq);
    return found != written_.end() ? std::span(found->second) : std::span<const Setting>();
}

void SettingWrites::add(Seq seq, std::vector<Setting> settings) {
    if (settings.empty()) return;
    weight_ += weight_of(settings);
    written_[seq] = std::move(settings);
    set_live(seq, true);
}

bool SettingWrites::set_live(Seq seq, bool live) {
    const auto found = written_.find(seq);
    if (found == written_.end()) return false;
    for (std::size_t index = 0; index < found->second.size(); ++index) {
        const SettingKey key = found->second[index].key;
        auto& writes = live_[key];
        if (live) writes[seq] = index;
        if (!live) writes.erase(seq);
        if (writes.empty()) live_.erase(key);
    }
    return true;
}

void SettingWrites::fold(Seq seq) {
    const auto found = written_.find(seq);
    if (found == written_.end()) return;
    for (const Setting& setting : found->second) {
        const auto writes = live_.find(setting.key);
        if (writes != live_.end() && writes->second.contains(seq)) apply(setting, base_);
    }
    set_live(seq, false);
    weight_ -= weight_of(found->second);
    written_.erase(found);
}

}  // namespace hanji::server
