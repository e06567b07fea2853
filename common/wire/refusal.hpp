#pragma once

#include <cstdint>

#include "common/base/result.hpp"

namespace hanji {

/// Numbers one client's commands, from 1. The protocol calls it a counter.
using Ticket = std::uint64_t;

/// The room has refused a command, which has changed nothing.
struct Refusal {
    Ticket ticket = 0;
    Error cause;
};

}  // namespace hanji
