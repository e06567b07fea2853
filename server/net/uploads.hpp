#pragma once

#include <list>

#include "server/net/host.hpp"

namespace hanji::server {

/// Serves the connections that upload a room. Call it on its strand.
class Uploads {
public:
    /// Each holds a room's history in memory.
    static constexpr std::size_t max_count = 4;

    Uploads(Runtime& runtime, Strand strand) : runtime_(runtime), strand_(std::move(strand)) {}

    void start(Arrival arrival);
    /// Ends them all, and turns away whoever comes later.
    void close();

private:
    class Connection;

    Runtime& runtime_;
    Strand strand_;
    std::list<std::weak_ptr<Connection>> connections_;
    bool closed_ = false;
};

}  // namespace hanji::server
