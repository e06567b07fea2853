#pragma once

#include <filesystem>

#include "client/sync/unsent_work.hpp"
#include "common/system/descriptor.hpp"

namespace hanji {

class Session;

/// Keeps one session's pending commands in the user's state folder, where they outlast a kill. The
/// file is locked while the session lasts, and is made only once there is something to keep.
class UnsentFile {
public:
    UnsentFile(std::string place, std::string name)
        : place_(std::move(place)), name_(std::move(name)) {}
    UnsentFile(const UnsentFile&) = delete;
    UnsentFile& operator=(const UnsentFile&) = delete;

    /// Brings the file up to date. Call it after each change to the session, and before it sends.
    void keep(const Session& session);
    /// Waits for the disk. Fails if the file lacks anything. The session must have ended.
    Result<> finish() const;

private:
    Result<> open(const Session& session);
    /// What has changed since the last record. Empty if nothing has.
    std::string next_record(const Session& session);

    std::string place_;
    std::string name_;
    Descriptor file_;
    Result<> state_;

    /// What the file says so far.
    struct Written {
        std::size_t bytes = 0;
        Ticket settled = 0;
        Ticket newest = 0;
        RoomPosition acknowledged;
        std::optional<Position> canvas_at;
    } written_;
};

/// The file of a session that has ended. It is locked, so that it is offered in one place at a
/// time.
struct LeftoverFile {
    std::shared_ptr<const UnsentWork> work;
    std::filesystem::path path;
    Descriptor lock;

    /// Those of one person, oldest first. It clears away old files that have no commands.
    static std::vector<LeftoverFile> find(const std::string& name);
    void remove() const;
};

}  // namespace hanji
