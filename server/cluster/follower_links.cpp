#include "server/cluster/follower_links.hpp"

#include "proto/cluster.pb.h"
#include "server/audience/replies.hpp"

namespace hanji::server {
namespace {

Hello hello_of(std::uint64_t member, const proto::FollowerMessage::Join& join) {
    Hello hello{.name = join.name(),
                .client = join.client_id(),
                .strict = join.strict(),
                .watch_only = join.only_reads(),
                .grant = {role_from_number(join.role()), join.is_operator(), join.invite()},
                .forwarded_as = member,
                .settled = join.settled()};
    if (join.sending_since_ms() != 0) hello.sending_since = time_from_ms(join.sending_since_ms());
    return hello;
}

Packet gap_packet() {
    proto::OwnerMessage message;
    message.mutable_gap();
    return make_packet(message);
}

}  // namespace

Result<PeerId> FollowerLinks::join(const Hello& hello, Time now) {
    for (auto& [id, link] : links_) {
        if (link.follower == hello.client)
            end(id, link, {"the follower has dialled again", ErrorKind::unavailable});
    }
    HANJI_ASSIGN(const PeerId id, room_.join(hello, now));
    links_[id] = {.follower = hello.client, .position = room_.feed().head()};
    return id;
}

void FollowerLinks::leave(PeerId id) {
    const auto found = links_.find(id);
    if (found == links_.end()) return;
    remove_members(found->second);
    links_.erase(found);
    room_.leave(id);
}

void FollowerLinks::end(PeerId id, Link& link, const Error& cause) {
    remove_members(link);
    link.failure = failure_packet(cause);
    woken_.insert(id);
}

bool FollowerLinks::wants_input(PeerId id) const {
    const auto found = links_.find(id);
    return found != links_.end() && !found->second.failure;
}

void FollowerLinks::receive(PeerId id, std::string_view bytes) {
    if (bytes.empty() || !wants_input(id)) return;
    Link& link = links_.at(id);
    room_.heard(id);
    link.input.feed(bytes);
    if (const auto read = read_messages(id, link); !read) end(id, link, read.error());
    woken_.insert(id);
}

Result<> FollowerLinks::read_messages(PeerId id, Link& link) {
    for (proto::FollowerMessage message;;) {
        HANJI_ASSIGN(const auto packet, link.input.next(max_server_packet_bytes));
        if (!packet) return {};
        if (!parse_message(*packet, message)) return fail("a packet is no FollowerMessage");
        if (message.has_join()) add_member(id, link, message);
        // It may have been dismissed while this was on its way.
        const auto member = link.members.find(message.member());
        if (member == link.members.end()) continue;
        if (message.kind_case() == proto::FollowerMessage::kMessage)
            room_.receive(member->second, *make_packet(message.message()));
        if (message.has_cursor()) room_.moved_cursor(member->second, decode(message.cursor()));
        if (message.has_shared_file())
            room_.described_file(member->second, decode(message.shared_file()));
        if (message.has_leave()) remove_member(link, message.member());
    }
}

void FollowerLinks::add_member(PeerId id, Link& link, const proto::FollowerMessage& message) {
    const MemberId member = message.member();
    if (link.members.contains(member)) remove_member(link, member);
    const auto peer = room_.join(hello_of(member, message.join()), Time{});
    if (!peer) return send_to_member(link, member, failure_packet(peer.error()));
    link.members[member] = *peer;
    routes_[*peer] = {id, member};
}

void FollowerLinks::remove_member(Link& link, MemberId member) {
    const PeerId peer = link.members.extract(member).mapped();
    link.woken_members.erase(member);
    routes_.erase(peer);
    room_.leave(peer);
}

void FollowerLinks::remove_members(Link& link) {
    while (!link.members.empty()) remove_member(link, link.members.begin()->first);
}

std::vector<PeerId> FollowerLinks::take_woken() {
    while (room_.has_woken()) {
        for (const PeerId id : room_.take_woken()) {
            if (const auto route = routes_.find(id); route != routes_.end()) {
                links_.at(route->second.link).woken_members.insert(route->second.member);
                woken_.insert(route->second.link);
            } else if (links_.contains(id)) {
                woken_.insert(id);
            }
        }
    }
    const std::set<PeerId> woken = std::exchange(woken_, {});
    return {woken.begin(), woken.end()};
}

void FollowerLinks::send_to_member(Link& link, MemberId member, const Packet& packet) const {
    proto::OwnerMessage message;
    message.mutable_for_member()->set_member(member);
    message.mutable_for_member()->set_seq(room_.feed().head().seq);
    message.mutable_for_member()->set_message(std::string(message_of(packet)));
    append_packet(link.output, message);
}

bool FollowerLinks::pull(PeerId id, std::vector<Packet>& packets) {
    const auto found = links_.find(id);
    if (found == links_.end()) return false;
    Link& link = found->second;
    if (link.failure) packets.push_back(link.failure);
    if (link.failure || !room_.pull(id, packets)) return false;

    const Feed& feed = room_.feed();
    if (!feed.read(link.position, limits_.write_bytes, packets)) {
        link.position = feed.head();
        packets.push_back(gap_packet());
    }
    if (link.position != feed.head()) woken_.insert(id);

    for (const MemberId member : std::exchange(link.woken_members, {})) {
        std::vector<Packet> own;
        const bool stays = room_.pull(link.members.at(member), own);
        for (const Packet& packet : own) send_to_member(link, member, packet);
        if (!stays) remove_member(link, member);
    }
    if (!link.output.empty())
        packets.push_back(std::make_shared<const std::string>(std::exchange(link.output, {})));
    return true;
}

}  // namespace hanji::server
