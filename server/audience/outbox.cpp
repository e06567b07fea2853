#include "server/audience/outbox.hpp"

#include "common/wire/canvas_codec.hpp"
#include "common/wire/error_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

void Outbox::follow(std::optional<Position> position, std::uint64_t settled) {
    following_ = true;
    position_ = position;
    told_ = settled;
}

void Outbox::post(Packet packet, Seq after) {
    posted_.push_back({std::move(packet), after});
}

bool Outbox::has_reached(Seq seq) const {
    return !following_ || (position_ && position_->seq >= seq);
}

bool Outbox::drain(const Feed& feed, const Outcomes* outcomes, std::size_t byte_budget,
                   std::vector<Packet>& packets) {
    if (welcome_) packets.push_back(std::exchange(welcome_, nullptr));
    if (position_ && !feed.read(*position_, byte_budget, packets)) position_.reset();
    if (following_ && !position_) {
        if (!snapshot_)
            snapshot_ = std::make_unique<Snapshot>(Snapshot{feed.moment(), feed.head()});
        packets.push_back(next_snapshot_part(byte_budget));
    }
    if (outcomes != nullptr && outcomes->settled > told_ && has_reached(outcomes->settled_at)) {
        packets.push_back(next_outcome(*outcomes));
    }
    std::erase_if(posted_, [&](const Posted& posted) {
        const bool ready = has_reached(posted.after);
        if (ready) packets.push_back(posted.packet);
        return ready;
    });
    return following_ && position_ != feed.head();
}

Packet Outbox::next_snapshot_part(std::size_t byte_budget) {
    proto::ServerMessage message;
    proto::Snapshot& part = *message.mutable_snapshot();
    part.set_seq(snapshot_->position.seq);
    part.set_checksum(snapshot_->position.checksum);
    if (const auto next = encode_part(snapshot_->moment.canvas, snapshot_->next_tile, byte_budget,
                                      *part.mutable_picture())) {
        snapshot_->next_tile = *next;
    } else {
        part.set_last(true);
        snapshot_->moment.notes.encode(*part.mutable_notes());
        position_ = snapshot_->position;
        snapshot_.reset();
    }
    return make_packet(message);
}

Packet Outbox::next_outcome(const Outcomes& outcomes) {
    proto::ServerMessage message;
    message.mutable_outcome()->set_settled(outcomes.settled);
    for (const Refusal& refusal : outcomes.refusals) {
        if (refusal.ticket > told_ && refusal.ticket <= outcomes.settled)
            encode(refusal, *message.mutable_outcome()->add_refusals());
    }
    told_ = outcomes.settled;
    return make_packet(message);
}

}  // namespace hanji::server
