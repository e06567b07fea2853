#pragma once

#include <cstddef>
#include <utility>

namespace hanji {

/// Hears of memory that the current thread is about to allocate for cells, and may refuse it by
/// throwing std::bad_alloc. So a server can bound a command without foreseeing what it will do.
class AllocationWatch {
public:
    /// Makes `watch` the one that hears, for as long as this exists.
    class Scope {
    public:
        explicit Scope(AllocationWatch& watch) : outer_(std::exchange(current, &watch)) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { current = outer_; }

    private:
        AllocationWatch* outer_;
    };

    static void announce(std::size_t bytes) {
        if (current != nullptr) current->will_allocate(bytes);
    }

protected:
    ~AllocationWatch() = default;

private:
    virtual void will_allocate(std::size_t bytes) = 0;

    static inline thread_local AllocationWatch* current = nullptr;
};

}  // namespace hanji
