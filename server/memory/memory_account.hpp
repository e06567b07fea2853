#pragma once

#include <new>
#include <optional>
#include <vector>

#include "common/base/allocation_watch.hpp"
#include "server/memory/memory_budget.hpp"

namespace hanji::server {

/// How one room, or one piece of work, draws on the budget. It asks only once in a while, so small
/// edits do not notice it.
class MemoryAccount final : private AllocationWatch {
public:
    /// Without a budget, only the system refuses. `bytes_held` tells how large the room is, and is
    /// called only when memory is short.
    MemoryAccount(MemoryBudget* budget, MemoryBudget::Use use,
                  std::function<std::size_t()> bytes_held = {})
        : budget_(budget), use_(use), bytes_held_(std::move(bytes_held)) {}

    /// Returns what `work` does, which is a Result, unless that is about to allocate cells which
    /// the budget cannot afford. It is then stopped by an exception, and so must change nothing
    /// that its caller cannot put right.
    template <class Work>
    auto watch(Work work) -> decltype(work()) {
        const Watching watching(*this);
        try {
            return work();
        } catch (const std::bad_alloc&) {
            return fail(take_refusal());
        }
    }

    /// For memory that work which cannot be stopped is about to allocate. It stays reserved until
    /// take_reservations() is called, and for as long as the caller keeps those.
    Result<> reserve(std::size_t bytes) {
        unasked_ += bytes;
        return is_time_to_ask() ? reserve_unasked() : Result<>();
    }
    std::vector<MemoryBudget::Reservation> take_reservations();

private:
    class Watching {
    public:
        explicit Watching(MemoryAccount& account) : account_(account), scope_(account) {}
        Watching(const Watching&) = delete;
        Watching& operator=(const Watching&) = delete;
        ~Watching() {
            account_.watched_ = 0;
            account_.allocating_.reset();
        }

    private:
        MemoryAccount& account_;
        Scope scope_;
    };

    static constexpr std::size_t step = std::size_t{256} * 1024;

    bool is_time_to_ask() const { return unasked_ >= step && budget_ != nullptr; }
    void will_allocate(std::size_t bytes) override;
    Result<MemoryBudget::Reservation> ask();
    Result<> reserve_unasked();
    Error take_refusal();

    MemoryBudget* budget_;
    MemoryBudget::Use use_;
    std::function<std::size_t()> bytes_held_;
    /// What it has taken since it last asked, and within the present watch().
    std::size_t unasked_ = 0;
    std::size_t watched_ = 0;
    MemoryBudget::Reservation allocating_;
    std::vector<MemoryBudget::Reservation> reservations_;
    std::optional<Error> refusal_;
};

}  // namespace hanji::server
