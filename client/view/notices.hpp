#pragma once

#include <optional>
#include <string>

#include "common/base/time.hpp"

namespace hanji {

/// A message that a screen shows for a few seconds. Each replaces the one before.
class Notices {
public:
    struct Notice {
        std::string text;
        Time until;
        bool is_warning = false;
    };

    static constexpr Duration usual_time = std::chrono::seconds(4);

    explicit Notices(Duration warning_time = usual_time) : warning_time_(warning_time) {}

    void set_time(Time now) { now_ = now; }

    void tell(std::string text) { notice_ = {std::move(text), now_ + usual_time}; }
    void warn(std::string text) {
        last_warning_ = text;
        notice_ = {std::move(text), now_ + warning_time_, true};
    }
    void clear() { notice_ = {}; }

    /// Null once its time is up.
    const Notice* shown() const { return now_ < notice_.until ? &notice_ : nullptr; }
    std::optional<Time> deadline() const {
        return shown() != nullptr ? std::optional(notice_.until) : std::nullopt;
    }
    /// It outlasts its time, and clear().
    const std::string& last_warning() const { return last_warning_; }

private:
    Duration warning_time_;
    Time now_;
    Notice notice_;
    std::string last_warning_;
};

}  // namespace hanji
