#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/store/store.hpp"

namespace hanji::server {

/// The rooms that a server has. Any thread may call it, and calls may wait for a disk.
class Catalog {
public:
    Catalog() = default;
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    virtual ~Catalog() = default;

    /// In order.
    virtual std::vector<std::string> room_names() = 0;

    /// Makes the caller the room's one writer, for as long as the store exists. Fails as `locked`
    /// if it has another, and as `missing` if there is no such room and `create` is not set.
    virtual Result<std::unique_ptr<Store>> acquire(const std::string& name, bool create) = 0;

    /// Fails if no room could save an edit now, as on a full disk.
    virtual Result<> check_writable() { return {}; }
};

}  // namespace hanji::server
