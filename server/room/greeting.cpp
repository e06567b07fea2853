#include "server/room/greeting.hpp"

#include "common/text/names.hpp"
#include "common/wire/address.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

Result<Greeting> Greeting::parse(std::string_view packet) {
    proto::ClientMessage message;
    if (!parse_message(packet, message) || !message.has_hello()) {
        return fail("the first packet must be a Hello, with its names in UTF-8");
    }
    const proto::Hello& hello = message.hello();
    if (hello.version() != protocol_version) {
        return fail("the client speaks protocol {} and this server {}; upgrade the older one",
                    hello.version(), protocol_version);
    }
    HANJI_ASSIGN(std::string room, room_name(hello.room().empty() ? default_room : hello.room()));
    HANJI_TRY(check_person_name(hello.name()));
    if (hello.client_id() == 0) return fail("the Hello lacks a client id");

    const proto::Resume& resume = hello.resume();
    Greeting greeting{.room = std::move(room),
                      .name = hello.name(),
                      .client = hello.client_id(),
                      .strict = hello.strict(),
                      .wants_presence = hello.wants_presence(),
                      .archive_only = hello.archive_only() || hello.lists_rooms(),
                      .wants_room_made = !hello.archive_only() || hello.creates_room(),
                      .lists_rooms = hello.lists_rooms(),
                      .token = hello.token(),
                      .identity = hello.identity(),
                      .room_id = resume.room_id(),
                      .position = {resume.seq(), resume.checksum()},
                      .settled = resume.settled()};
    if (resume.sending_since_ms() != 0)
        greeting.sending_since = time_from_ms(resume.sending_since_ms());
    return greeting;
}

}  // namespace hanji::server
