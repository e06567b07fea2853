#include "client/sync/pending.hpp"

#include "common/drawing/table.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/frames.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

constexpr std::size_t max_pending_bytes = std::size_t{32} << 20;
constexpr std::size_t frame_bytes = std::size_t{32} * 1024;

}  // namespace

Ticket Pending::add(Command command, const Canvas* confirmed) {
    std::unique_ptr<const Diff> prediction;
    // What draw() cannot resolve, such as undo, is never predicted.
    if (auto diff = confirmed != nullptr ? draw(overlay(*confirmed), command) : Diff{};
        diff && !diff->empty()) {
        prediction = std::make_unique<const Diff>(*std::move(diff));
        if (overlaid_) overlaid_->apply(*prediction);
        ++predicted_;
    }
    const std::size_t bytes = encoded_size(command);
    bytes_ += bytes;
    commands_.push_back({std::move(command), std::move(prediction), bytes});
    return settled_ + commands_.size();
}

void Pending::settle(Ticket newest) {
    for (; settled_ < newest && !commands_.empty(); ++settled_) {
        if (commands_.front().prediction) --predicted_;
        bytes_ -= commands_.front().bytes;
        commands_.pop_front();
        if (sent_ > 0) --sent_;
    }
    overlaid_.reset();
}

bool Pending::is_full() const {
    return commands_.size() >= max_unsettled_commands || bytes_ >= max_pending_bytes;
}

void Pending::send(proto::Commands& message) {
    message.set_first_counter(settled_ + sent_ + 1);
    message.set_settled(settled_);
    for (std::size_t bytes = 0; has_unsent() && bytes < frame_bytes; ++sent_) {
        encode(commands_[sent_].command, *message.add_commands());
        bytes += commands_[sent_].bytes;
    }
}

const Canvas& Pending::overlay(const Canvas& confirmed) {
    if (predicted_ == 0) {
        overlaid_.reset();
        return confirmed;
    }
    if (!overlaid_) {
        Canvas& canvas = overlaid_.emplace(confirmed);
        for (const Item& item : commands_) {
            if (item.prediction) canvas.apply(*item.prediction);
        }
    }
    return *overlaid_;
}

}  // namespace hanji
