#include "server/audience/outbox.hpp"

#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/error_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {
namespace {

/// No slice is smaller. So a last packet, which a closing server sends whatever came before, can
/// never be taken for the end of a batch.
constexpr std::size_t least_slice_bytes = std::size_t{64} * 1024;

std::size_t slice_bytes(std::size_t byte_budget) {
    return std::max(byte_budget, least_slice_bytes);
}

}  // namespace

void Outbox::follow(std::optional<Position> position, std::uint64_t settled, bool knows_planes) {
    following_ = true;
    knows_planes_ = knows_planes;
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
    if (position_ && !large_ && !send_batches(feed, *position_, byte_budget, packets))
        position_.reset();
    if (large_ && !large_->packet) {
        if (paging_ == Paging::none) paging_ = Paging::wanted;
        return false;
    }
    if (large_) packets.push_back(next_slice(byte_budget));
    if (large_) return true;
    if (following_ && !position_) packets.push_back(next_snapshot_part(feed, byte_budget));
    if (outcomes != nullptr && outcomes->settled > told_ && has_reached(outcomes->settled_at)) {
        packets.push_back(next_outcome(*outcomes));
    }
    std::erase_if(posted_, [&](const Posted& posted) {
        const bool ready = has_reached(posted.after);
        if (ready) packets.push_back(posted.packet);
        return ready;
    });
    return following_ && position_ != feed.head() && paging_ == Paging::none;
}

bool Outbox::send_batches(const Feed& feed, Position& position, std::size_t byte_budget,
                          std::vector<Packet>& packets) {
    if (paging_ != Paging::none) return true;
    const std::size_t given = packets.size();
    for (const Feed::Batch& batch : std::exchange(page_, {})) {
        // The store may be a commit ahead of the feed.
        if (batch.after.seq > feed.head().seq) break;
        if (batch.before != position) return false;
        packets.push_back(batch.packet);
        position = batch.after;
    }
    if (packets.size() == given && !feed.read(position, byte_budget, packets)) {
        // The feed moves on while a large snapshot crosses a slow link, and so it would during the
        // next. The stored log gets the reader there, unless it is so far behind that a snapshot is
        // less.
        if (feed.bytes_appended() - feed_offset_ >= 2 * snapshot_bytes_) return false;
        paging_ = Paging::wanted;
    }
    for (std::size_t index = given; index < packets.size(); ++index)
        feed_offset_ += packets[index]->size();
    // Both a page and a read of the feed end with any batch that is as large as this.
    if (packets.size() > given && packets.back()->size() > 4 * slice_bytes(byte_budget)) {
        large_ = std::make_unique<LargeBatch>(LargeBatch{std::move(packets.back())});
        packets.pop_back();
    }
    return true;
}

Packet Outbox::next_slice(std::size_t byte_budget) {
    const std::string_view rest = std::string_view(*large_->packet).substr(large_->sent);
    const bool is_last = rest.size() < slice_bytes(byte_budget) + least_slice_bytes;
    Packet slice = std::make_shared<const std::string>(
        is_last ? rest : rest.substr(0, slice_bytes(byte_budget)));
    large_->sent += slice->size();
    if (is_last) large_.reset();
    return slice;
}

bool Outbox::finish_batch(std::vector<Packet>& packets) {
    if (large_ && large_->packet) packets.push_back(next_slice(large_->packet->size()));
    return !large_;
}

void Outbox::drop_stalled_batches(const Feed& feed) {
    if (large_ && position_ && !feed.reaches_back_to(position_->seq - 1)) large_->packet.reset();
    page_.clear();
}

std::optional<Seq> Outbox::take_page_request() {
    if (paging_ != Paging::wanted || !position_) return std::nullopt;
    paging_ = Paging::reading;
    return position_->seq - (large_ ? 1 : 0);
}

bool Outbox::give_page(std::vector<Feed::Batch> page) {
    paging_ = Paging::none;
    if (large_) {
        if (!page.empty() && page.front().after == position_) large_->packet = page.front().packet;
        return large_->packet != nullptr;
    }
    page_ = std::move(page);
    if (page_.empty()) position_.reset();
    return true;
}

Packet Outbox::next_snapshot_part(const Feed& feed, std::size_t byte_budget) {
    if (!snapshot_) {
        snapshot_ = std::make_unique<Snapshot>(Snapshot{feed.moment(), feed.head()});
        snapshot_bytes_ = 0;
        feed_offset_ = feed.bytes_appended();
    }
    snapshot_->head_at_last_part = feed.head().seq;
    proto::ServerMessage message;
    proto::Snapshot& part = *message.mutable_snapshot();
    part.set_seq(snapshot_->position.seq);
    part.set_checksum(snapshot_->position.checksum);
    const Artwork& artwork = snapshot_->moment.artwork;
    const Artwork::Planes& planes = artwork.stored_planes();
    std::optional<PlaneId>& plane = snapshot_->plane;
    if (plane) encode(*plane, *part.mutable_plane());
    proto::Picture& picture =
        plane ? *part.mutable_plane()->mutable_picture() : *part.mutable_picture();
    PaletteWriter palette(*picture.mutable_palette());
    const auto next_tile = encode_part(plane ? planes.at(*plane) : artwork.canvas(),
                                       snapshot_->next_tile, byte_budget, palette, picture);
    const auto next_plane = plane ? planes.upper_bound(*plane) : planes.begin();
    snapshot_->next_tile = next_tile.value_or(0);
    if (!next_tile && knows_planes_ && next_plane != planes.end()) {
        plane = next_plane->first;
    } else if (!next_tile) {
        part.set_last(true);
        snapshot_->moment.notes.encode(*part.mutable_notes());
        if (knows_planes_) encode(artwork.settings(), *part.mutable_settings());
        position_ = snapshot_->position;
        snapshot_.reset();
    }
    Packet packet = make_packet(message);
    snapshot_bytes_ += packet->size();
    return packet;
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
