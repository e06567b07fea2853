#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/base/time.hpp"
#include "common/wire/cursor.hpp"
#include "common/wire/packets.hpp"
#include "common/wire/shared_file.hpp"
#include "server/peer/hello.hpp"

namespace hanji::server {

/// Who is in a room, and where their cursors are. It publishes one packet of bounded size at a
/// bounded rate, so its traffic grows with the audience and not with the square of it.
class Roster {
public:
    static constexpr std::size_t max_listed = 32;

    /// `person_id` is what its client has been told that it is.
    void add(PeerId id, std::string name, std::uint64_t person_id);
    void remove(PeerId id);
    void move_cursor(PeerId id, CursorPlace cursor);
    void describe_file(SharedFile file);

    bool empty() const { return people_.empty(); }

    /// When publish() will next have something to do.
    std::optional<Time> due() const;
    /// Returns whether there is a new packet.
    bool publish(Time now);
    /// Null before the first.
    const Packet& packet() const { return packet_; }

private:
    struct Person {
        std::uint64_t id = 0;
        std::string name;
        std::optional<CursorPlace> cursor;
        std::uint64_t last_active = 0;
    };

    Duration interval() const;

    std::map<PeerId, Person> people_;
    std::optional<SharedFile> file_;
    std::uint64_t activity_ = 0;
    bool changed_ = false;
    Time published_;
    Packet packet_;
};

}  // namespace hanji::server
