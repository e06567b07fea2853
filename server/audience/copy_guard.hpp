#pragma once

#include <optional>

#include "server/peer/hello.hpp"

namespace hanji::proto {
class Request;
}

namespace hanji::server {

/// Tells when a program that knows no layers may be copying the log. Its `hanji fork` would leave
/// them out without a word. It reads as `hanji log` does, from the start, while whatever shows a
/// picture reads on from a checkpoint, and a cell's history names its cell.
class CopyGuard {
public:
    explicit CopyGuard(const Hello& hello)
        : is_suspect_(hello.archive_only && !hello.capabilities.has(Capability::studio)) {}

    /// Give it each request of the connection, in order.
    bool may_be_copying(const proto::Request& request);

private:
    bool is_suspect_;
    /// While it reads on from a checkpoint, the least that its next request can ask for.
    std::optional<Seq> reading_on_from_;
};

}  // namespace hanji::server
