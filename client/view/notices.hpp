#pragma once

#include <optional>
#include <string>

#include "common/base/time.hpp"

namespace hanji {

/// The brief message in the status bar.
class Notices {
public:
    struct Notice {
        std::string text;
        Time until;
        bool is_warning = false;
    };

    void set_time(Time now) { now_ = now; }

    void tell(std::string text) { notice_ = {std::move(text), now_ + usual_time}; }
    /// A warning stays twice as long.
    void warn(std::string text) { notice_ = {std::move(text), now_ + 2 * usual_time, true}; }
    void clear() { notice_ = {}; }

    /// Null once its time is up.
    const Notice* shown() const { return now_ < notice_.until ? &notice_ : nullptr; }
    std::optional<Time> deadline() const {
        return shown() != nullptr ? std::optional(notice_.until) : std::nullopt;
    }

private:
    static constexpr Duration usual_time = std::chrono::seconds(4);

    Time now_;
    Notice notice_;
};

}  // namespace hanji
