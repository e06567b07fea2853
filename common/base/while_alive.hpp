#pragma once

#include <memory>
#include <utility>

namespace hanji {

/// A handler that does nothing once `owner` has been destroyed, and does not keep it alive.
template <class Owner, class Handler>
auto while_alive(std::weak_ptr<Owner> owner, Handler handler) {
    return [owner = std::move(owner), handler = std::move(handler)](auto&&... arguments) mutable {
        if (const auto alive = owner.lock())
            handler(std::forward<decltype(arguments)>(arguments)...);
    };
}

}  // namespace hanji
