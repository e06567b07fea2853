#pragma once

#include <deque>

#include "common/log/entry.hpp"
#include "common/wire/refusal.hpp"

namespace hanji::server {

/// What a client is to be told about its commands.
struct Outcomes {
    /// Its newest command whose outcome is final, and the entry by which that was so.
    Ticket settled = 0;
    Seq settled_at = 0;
    /// Those that it may not have heard of, oldest first.
    std::deque<Refusal> refusals;
};

}  // namespace hanji::server
