#include "server/peer/hello.hpp"

#include "common/text/names.hpp"
#include "common/wire/address.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

Result<Hello> Hello::parse(std::string_view packet) {
    proto::ClientMessage message;
    if (!parse_message(packet, message) || !message.has_hello()) {
        return fail("the first packet must be a Hello, with its names in UTF-8");
    }
    const proto::Hello& sent = message.hello();
    if (sent.version() != protocol_version) {
        return fail(ErrorKind::unsupported,
                    "the client speaks protocol {} and this server {}; upgrade the older one",
                    sent.version(), protocol_version);
    }
    HANJI_ASSIGN(std::string room, room_name(sent.room().empty() ? default_room : sent.room()));
    HANJI_TRY(check_person_name(sent.name()));
    if (sent.client_id() == 0) return fail("the Hello lacks a client id");

    const proto::Resume& resume = sent.resume();
    Hello hello{.room = std::move(room),
                .name = sent.name(),
                .client = sent.client_id(),
                .strict = sent.strict(),
                .wants_presence = sent.wants_presence(),
                .archive_only = sent.archive_only() || sent.lists_rooms(),
                .watch_only = sent.watch_only(),
                .wants_room_made = !sent.archive_only() || sent.creates_room(),
                .lists_rooms = sent.lists_rooms(),
                .uploads_room = sent.uploads_room(),
                .capabilities = Capabilities(sent.capabilities()),
                .token = sent.token(),
                .identity = sent.identity(),
                .node_secret = sent.node_secret(),
                .room_id = resume.room_id(),
                .position = {resume.seq(), resume.checksum()},
                .settled = resume.settled()};
    if (resume.sending_since_ms() != 0)
        hello.sending_since = time_from_ms(resume.sending_since_ms());
    return hello;
}

}  // namespace hanji::server
