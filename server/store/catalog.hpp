#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/store/store.hpp"

namespace hanji::server {

/// A new room that is being filled, and that nobody sees yet. It is removed unless it is published.
class StagedRoom {
public:
    StagedRoom() = default;
    StagedRoom(const StagedRoom&) = delete;
    StagedRoom& operator=(const StagedRoom&) = delete;
    virtual ~StagedRoom() = default;

    virtual Store& store() = 0;
    /// Gives it its name, unless another room has taken that. The store is then of no more use.
    virtual Result<> publish() = 0;
};

/// The rooms that a server has. Any thread may call it, and calls may wait for a disk.
class Catalog {
public:
    Catalog() = default;
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    virtual ~Catalog() = default;

    /// In order.
    virtual Result<std::vector<std::string>> room_names() = 0;

    /// Makes the caller the room's one writer, for as long as the store exists. Fails as `locked`
    /// if it has another, and as `missing` if there is no such room and `create` is not set.
    virtual Result<std::unique_ptr<Store>> acquire(const std::string& name, bool create) = 0;

    /// Begins a room of a name that is free. For `source_id`, see RoomInfo.
    virtual Result<std::unique_ptr<StagedRoom>> stage(const std::string& /*name*/,
                                                      std::uint64_t /*source_id*/) {
        return fail("this server takes no further rooms");
    }

    /// Fails if no room could save an edit now, as on a full disk.
    virtual Result<> check_writable() { return {}; }

protected:
    static auto no_such_room(const std::string& name) {
        return fail(ErrorKind::missing, "there is no room named {}", name);
    }
    static auto name_is_taken(const std::string& name) {
        return fail("there is a room named {} already; choose another name", name);
    }
    static auto too_many_rooms(std::size_t limit) {
        return fail(ErrorKind::full, "the server has its limit of {} rooms", limit);
    }
};

}  // namespace hanji::server
