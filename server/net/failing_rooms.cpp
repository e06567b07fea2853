#include "server/net/failing_rooms.hpp"

namespace hanji::server {

void FailingRooms::failed(const std::string& room, ErrorKind cause) {
    const std::scoped_lock lock(mutex_);
    rooms_[room] = {cause};
}

void FailingRooms::saved(const std::string& room) {
    const std::scoped_lock lock(mutex_);
    rooms_.erase(room);
}

void FailingRooms::loaded(const std::string& room) {
    const std::scoped_lock lock(mutex_);
    const auto found = rooms_.find(room);
    if (found != rooms_.end() && found->second.cause == ErrorKind::unavailable) rooms_.erase(found);
}

void FailingRooms::unloaded(const std::string& room) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = rooms_.find(room); found != rooms_.end())
        found->second.until =
            std::min(found->second.until, Clock::now() + std::chrono::seconds(30));
}

std::size_t FailingRooms::count() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(rooms_,
                  [now = Clock::now()](const auto& room) { return room.second.until <= now; });
    return rooms_.size();
}

}  // namespace hanji::server
