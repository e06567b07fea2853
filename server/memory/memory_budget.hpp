#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "common/base/result.hpp"

namespace hanji::server {

/// Decides whether the server can afford more memory. It goes by what the process really holds, and
/// by what has been promised and not yet allocated. Any thread may call it.
class MemoryBudget {
    struct Release {
        std::size_t bytes;
        void operator()(MemoryBudget* budget) const { budget->reserved_ -= bytes; }
    };

public:
    /// What the memory is for. Each use stops at its own share of the limit, so that a room which
    /// has taken all it may still opens again, and small rooms go on beside it.
    enum class Use : std::uint8_t { editing, reading, small_room };

    /// The memory counts as used for as long as this exists.
    using Reservation = std::unique_ptr<MemoryBudget, Release>;

    struct System {
        std::function<std::size_t()> bytes_in_use;
        /// Returns freed memory to the system, which may take a while.
        std::function<void()> give_back = [] {};
    };

    MemoryBudget(std::size_t limit, System system) : limit_(limit), system_(std::move(system)) {}

    std::size_t limit() const { return limit_; }
    /// A room, or a piece of work, is small up to this size.
    std::size_t small_bytes() const { return limit_ / 64; }

    /// Fails as `full`.
    Result<Reservation> reserve(std::size_t bytes, Use use);

    /// Whether so much has been reserved since the last give_back() that another may find some.
    bool has_much_to_give_back() const;
    void give_back();

private:
    std::size_t limit_;
    System system_;
    std::atomic<std::size_t> reserved_ = 0;
    std::atomic<std::size_t> reserved_since_giving_back_ = 0;
};

}  // namespace hanji::server
