#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "common/base/result.hpp"

namespace hanji::server {

/// The rooms that cannot save edits. Any thread may call it.
class FailingRooms {
public:
    /// A commit has failed, or the room's file has gone.
    void failed(const std::string& room, ErrorKind cause);
    void saved(const std::string& room);
    /// Clears a failure of the kind `unavailable`, such as a file that had gone. Others stay, since
    /// a room loads even on a full disk.
    void loaded(const std::string& room);
    /// Nothing will now show whether the room has mended, so it counts only for a while longer.
    void unloaded(const std::string& room);
    std::size_t count();

private:
    using Clock = std::chrono::steady_clock;
    struct Failure {
        ErrorKind cause = ErrorKind::storage;
        Clock::time_point until = Clock::time_point::max();
    };

    std::mutex mutex_;
    std::map<std::string, Failure> rooms_;
};

}  // namespace hanji::server
