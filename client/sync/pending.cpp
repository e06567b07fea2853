#include "client/sync/pending.hpp"

#include "common/artwork/commands.hpp"
#include "common/drawing/following.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/command_list.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

constexpr std::size_t max_pending_bytes = std::size_t{32} << 20;
constexpr std::size_t packet_bytes = std::size_t{32} * 1024;

}  // namespace

Result<Ticket> Pending::add(Command&& command, const Artwork* confirmed) {
    const std::size_t bytes = encoded_size(command);
    if (bytes > max_command_bytes)
        return fail("the block takes over {} MiB; paste it in parts", max_command_bytes >> 20);
    const Ticket ticket = settled_ + commands_.size() + 1;
    Item& item = commands_.emplace_back(std::move(command), bytes);
    if (confirmed != nullptr) predict(item, ticket, *confirmed);
    bytes_ += bytes;
    return ticket;
}

void Pending::predict(Item& item, Ticket ticket, const Artwork& confirmed) {
    const Command& command = item.command;
    if (command.verb == Verb::undo || command.verb == Verb::redo) {
        if (steps_.switch_step(command)) overlaid_.reset();
        return;
    }
    // Only the room can resolve a restore or a revert, but each is a step.
    auto change = change_of(overlay(confirmed), command);
    if (change || command.verb == Verb::restore || command.verb == Verb::revert)
        item.step = steps_.write(ticket, command.step_token);
    if (!change || (change->settings.empty() && change->edits.empty())) return;
    if (overlaid_) overlaid_->carry_out(*change);
    ++predicted_;
    item.prediction = std::make_unique<const ArtworkChange>(*std::move(change));
}

bool Pending::can_wait() const {
    constexpr std::size_t many_in_flight = 64;
    constexpr std::size_t worth_a_write = 2048;
    return sent_ >= many_in_flight && commands_.size() - sent_ < worth_a_write;
}

void Pending::settle(Ticket newest) {
    for (; settled_ < newest && !commands_.empty(); ++settled_) {
        if (commands_.front().prediction) --predicted_;
        bytes_ -= commands_.front().bytes;
        commands_.pop_front();
        if (sent_ > 0) --sent_;
    }
    if (commands_.empty()) steps_ = {};
    overlaid_.reset();
}

bool Pending::is_full() const {
    return commands_.size() >= max_unsettled_commands || bytes_ >= max_pending_bytes;
}

std::size_t Pending::count_dots(std::size_t most) const {
    const auto first = commands_.nth(sent_);
    const auto last = commands_.nth(std::min(sent_ + most, commands_.size()));
    const auto is_like = [&](const Item& it) { return are_like_dots(first->command, it.command); };
    return std::find_if_not(first, last, is_like) - first;
}

void Pending::send(proto::Commands& message, bool with_dots) {
    // Dots end a message, so a few are not worth it.
    constexpr std::size_t least_dots = 16;
    constexpr std::size_t most_dots = 4096;
    message.set_first_counter(settled_ + sent_ + 1);
    message.set_settled(settled_);
    for (std::size_t bytes = 0; has_unsent() && bytes < packet_bytes; ++sent_) {
        if (const std::size_t dots = with_dots ? count_dots(most_dots) : 0; dots >= least_dots) {
            std::for_each_n(commands_.nth(sent_), dots,
                            [&](const Item& item) { add_dot(item.command, message); });
            sent_ += dots;
            return;
        }
        encode(commands_[sent_].command, *message.add_commands());
        bytes += commands_[sent_].bytes;
    }
}

void Pending::follow(PlaneId plane, const Stage& stage) {
    for (const Item& item : commands_) {
        if (!item.prediction || item.command.hints.seen == 0) continue;
        const Destination& to = item.command.destination;
        if (to.layer.value_or(plane.layer) != plane.layer ||
            to.frame.value_or(plane.frame) != plane.frame)
            continue;
        if (!item.followed) item.followed = std::make_unique<Command>(item.command);
        hanji::follow(*item.followed, stage);
        are_predictions_stale_ = true;
    }
}

const Artwork& Pending::overlay(const Artwork& confirmed) const {
    if (predicted_ == 0) {
        overlaid_.reset();
        return confirmed;
    }
    if (overlaid_) return *overlaid_;
    Artwork& artwork = overlaid_.emplace(confirmed);
    for (const Item& item : commands_) {
        if (!item.prediction || !steps_.is_live(item.step)) continue;
        if (are_predictions_stale_ && item.followed) {
            item.prediction = std::make_unique<const ArtworkChange>(
                change_of(artwork, *item.followed).value_or(ArtworkChange{}));
        }
        artwork.carry_out(*item.prediction);
    }
    are_predictions_stale_ = false;
    return artwork;
}

}  // namespace hanji
