#include "server/audience/feed.hpp"

#include <algorithm>

namespace hanji::server {
namespace {

std::size_t weight_of(const Packet& packet) {
    constexpr std::size_t bookkeeping = 128;
    return packet->size() + bookkeeping;
}

}  // namespace

void Feed::append(Position after, Packet batch, Moment moment) {
    moment_ = std::move(moment);
    bytes_ += weight_of(batch);
    bytes_appended_ += batch->size();
    batches_.push_back({head(), after, std::move(batch)});
    while (bytes_ > max_bytes_ && batches_.size() > 1) drop_oldest();
    has_ticked_ = false;
}

void Feed::tick() {
    if (std::exchange(has_ticked_, true) && bytes_ > max_bytes_) drop_oldest();
}

void Feed::drop_oldest() {
    bytes_ -= weight_of(batches_.front().packet);
    tail_ = batches_.front().after;
    batches_.pop_front();
}

bool Feed::read(Position& position, std::size_t byte_budget, std::vector<Packet>& packets) const {
    if (position == head()) return true;
    auto next = std::ranges::upper_bound(batches_, position.seq, {},
                                         [](const Batch& batch) { return batch.after.seq; });
    if (next == batches_.end() || position != next->before) return false;
    for (std::size_t bytes = 0; next != batches_.end() && bytes < byte_budget; ++next) {
        bytes += weight_of(packets.emplace_back(next->packet));
        position = next->after;
    }
    return true;
}

}  // namespace hanji::server
