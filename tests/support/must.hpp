#pragma once

#include <stdexcept>

#include "common/base/result.hpp"

namespace hanji {

/// The value of a result that has to be good.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// An assertion for code that runs outside Boost.Test's macros. It throws `message`.
inline void require(bool holds, const char* message) {
    if (!holds) throw std::logic_error(message);
}

}  // namespace hanji
