#pragma once

#include "common/log/entry.hpp"

namespace hanji::server {

/// The settings that the entries of the undo window have written, lying on those of the base. Each
/// shows its newest live write.
class SettingWrites {
public:
    explicit SettingWrites(SettingValues base = {}) : base_(std::move(base)) {}

    const SettingValues& base() const { return base_; }
    SettingValues values() const;
    std::size_t weight() const { return weight_; }

    std::span<const Setting> written_by(Seq seq) const;

    void add(Seq seq, std::vector<Setting> settings);
    /// Returns whether that entry has written any.
    bool set_live(Seq seq, bool live);
    /// Moves the writes of the oldest entry of the window into the base.
    void fold(Seq seq);

private:
    SettingValues base_;
    std::map<Seq, std::vector<Setting>> written_;
    std::map<SettingKey, std::map<Seq, std::size_t>> live_;
    std::size_t weight_ = 0;
};

}  // namespace hanji::server
