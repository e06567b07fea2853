#pragma once

#include <utility>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

namespace hanji {

/// An optional value whose copies share memory until one is edited. Copies may be used by different
/// threads; std::shared_ptr would not do, since its use_count() does not synchronise.
template <class T>
class CopyOnWrite {
public:
    CopyOnWrite() = default;
    explicit CopyOnWrite(T value) : shared_(new Shared(std::move(value))) {}

    explicit operator bool() const { return shared_ != nullptr; }
    const T& operator*() const { return shared_->value; }
    const T* operator->() const { return &shared_->value; }
    bool shares_with(const CopyOnWrite& other) const { return shared_ == other.shared_; }
    /// Whether edit() would make a copy.
    bool is_shared() const { return shared_ && shared_->use_count() > 1; }

    T& edit() {
        if (is_shared()) unshare();
        return shared_->value;
    }

private:
    struct Shared : boost::intrusive_ref_counter<Shared> {
        explicit Shared(T&& initial) : value(std::move(initial)) {}
        T value;
    };

    // Kept out of line, so that edit() is small enough to be inlined.
    [[gnu::noinline]] void unshare() { shared_ = new Shared(*shared_); }

    boost::intrusive_ptr<Shared> shared_;
};

}  // namespace hanji
