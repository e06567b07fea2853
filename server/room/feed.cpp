#include "server/room/feed.hpp"

#include <algorithm>

#include "proto/wire.pb.h"

namespace hanji::server {
namespace {

std::size_t weight_of(const Frame& frame) {
    constexpr std::size_t bookkeeping = 128;
    return frame->size() + bookkeeping;
}

}  // namespace

Frame Feed::frame_of(const SealedBatch& batch) {
    proto::ServerMessage message;
    encode(batch, *message.mutable_batch());
    return make_frame(message);
}

void Feed::append(Position after, Frame batch, Moment moment) {
    moment_ = std::move(moment);
    bytes_ += weight_of(batch);
    batches_.push_back({after, std::move(batch)});
    while (bytes_ > max_bytes_ && batches_.size() > 1) {
        bytes_ -= weight_of(batches_.front().frame);
        tail_ = batches_.front().after;
        batches_.pop_front();
    }
}

bool Feed::read(Position& position, std::size_t byte_budget, std::vector<Frame>& frames) const {
    if (position == head()) return true;
    auto next = std::ranges::upper_bound(batches_, position.seq, {},
                                         [](const Batch& batch) { return batch.after.seq; });
    if (position != (next == batches_.begin() ? tail_ : std::prev(next)->after)) return false;
    for (std::size_t bytes = 0; next != batches_.end() && bytes < byte_budget; ++next) {
        bytes += weight_of(frames.emplace_back(next->frame));
        position = next->after;
    }
    return true;
}

}  // namespace hanji::server
