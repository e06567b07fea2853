#pragma once

#include <functional>

#include "common/log/archive.hpp"

namespace hanji::server {

/// Slow work for another thread. The function that it returns is then to be called on the room's.
using Job = std::function<std::function<void()>(Archive&)>;

}  // namespace hanji::server
