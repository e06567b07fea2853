#include "server/audience/roster.hpp"

#include <algorithm>
#include <vector>

#include "proto/wire.pb.h"

namespace hanji::server {

void Roster::add(PeerId id, std::string name, std::uint64_t person_id) {
    people_[id] = {person_id, std::move(name)};
    changed_ = true;
}

void Roster::remove(PeerId id) {
    changed_ = people_.erase(id) > 0 || changed_;
}

void Roster::move_cursor(PeerId id, CursorPlace cursor) {
    const auto found = people_.find(id);
    if (found == people_.end() || found->second.cursor == cursor) return;
    found->second.cursor = cursor;
    found->second.last_active = ++activity_;
    changed_ = true;
}

void Roster::describe_file(SharedFile file) {
    file_ = std::move(file);
    changed_ = true;
}

Duration Roster::interval() const {
    constexpr Duration smooth{30};
    constexpr std::size_t packets_per_ms = 4;
    return std::max(smooth, Duration(people_.size() / packets_per_ms));
}

std::optional<Time> Roster::due() const {
    return changed_ ? std::optional(published_ + interval()) : std::nullopt;
}

bool Roster::publish(Time now) {
    const bool too_soon = now >= published_ && now < published_ + interval();
    if (!changed_ || too_soon) return false;
    changed_ = false;
    published_ = now;

    std::vector<std::pair<std::uint64_t, PeerId>> listed;
    listed.reserve(people_.size());
    for (const auto& [id, person] : people_)
        listed.emplace_back(activity_ - person.last_active, id);
    if (listed.size() > max_listed) {
        std::ranges::nth_element(listed, listed.begin() + max_listed);
        listed.resize(max_listed);
    }
    std::ranges::sort(listed, {}, [](const auto& entry) { return entry.second; });

    proto::ServerMessage message;
    message.mutable_presence()->set_count(static_cast<std::uint32_t>(people_.size()));
    if (file_) encode(*file_, *message.mutable_presence()->mutable_shared_file());
    for (const auto& [idleness, id] : listed) {
        const Person& person = people_.at(id);
        auto& encoded = *message.mutable_presence()->add_people();
        encoded.set_id(person.id);
        encoded.set_name(person.name);
        if (person.cursor) encode(*person.cursor, *encoded.mutable_cursor());
    }
    packet_ = make_packet(message);
    return true;
}

}  // namespace hanji::server
