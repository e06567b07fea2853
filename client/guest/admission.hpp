#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "common/base/result.hpp"
#include "common/base/time.hpp"

namespace hanji::guest {

/// Decides who may come in, by counting. An origin is the address that a connection comes from.
/// Any thread may call it.
class Admission {
public:
    /// Holds a place until it is destroyed, which must be before the Admission is.
    using Place = std::shared_ptr<void>;

    static constexpr std::size_t max_arrivals_from_origin = 64;
    static constexpr int max_failures = 20;
    static constexpr Duration failure_window = std::chrono::minutes(1);

    explicit Admission(std::size_t max_guests) : max_guests_(max_guests) {}

    /// For a connection that has yet to say who it is. There may be as many of those as guests.
    /// An empty origin is a proxy, which may bring them all. Null if there is no place.
    Place arrive(const std::string& origin);
    /// For a guest.
    Result<Place> admit(const std::string& origin, Time now);
    std::size_t guests() const { return guests_; }
    /// The server has refused an invite from there.
    void note_failure(const std::string& origin, Time now);

private:
    void forget_old_failures(Time now);

    std::size_t max_guests_;
    std::mutex mutex_;
    std::atomic<std::size_t> guests_ = 0;
    std::size_t arrivals_ = 0;
    std::map<std::string, std::size_t> arrivals_by_origin_;
    std::map<std::string, int> failures_;
    Time failures_since_;
};

}  // namespace hanji::guest
