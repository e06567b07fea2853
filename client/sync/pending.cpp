#include "client/sync/pending.hpp"

#include "common/artwork/commands.hpp"
#include "common/drawing/following.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

constexpr std::size_t max_pending_bytes = std::size_t{32} << 20;
constexpr std::size_t packet_bytes = std::size_t{32} * 1024;

}  // namespace

Command Pending::Item::command_of(Ticket wanted) const {
    Command copy = command;
    if (wanted != ticket) set_arguments(dots.at(wanted - ticket), copy);
    return copy;
}

Result<Ticket> Pending::add(Command&& command, const Artwork* confirmed) {
    if (confirmed == nullptr && add_as_dot(command)) return ++newest_;
    const std::size_t bytes = encoded_size(command);
    if (bytes > max_command_bytes)
        return fail("the block takes over {} MiB; paste it in parts", max_command_bytes >> 20);
    Item& item = commands_.emplace_back(++newest_, std::move(command), bytes);
    if (confirmed != nullptr) predict(item, *confirmed);
    bytes_ += bytes;
    return newest_;
}

bool Pending::add_as_dot(const Command& command) {
    constexpr std::size_t most_dots = 4096;
    if (commands_.empty()) return false;
    Item& last = commands_.back();
    if (last.dots.size() == most_dots || !is_like_dot(last.command, command)) return false;
    if (last.dots.empty()) {
        if (last.step != 0 || !can_be_dot(last.command)) return false;
        last.dots.push_back(arguments_of_dot(last.command));
    }
    last.dots.push_back(arguments_of_dot(command));
    return true;
}

const Pending::Item& Pending::item_of(Ticket ticket) const {
    return *std::ranges::lower_bound(commands_, ticket, {}, &Item::last);
}

void Pending::predict(Item& item, const Artwork& confirmed) {
    const Command& command = item.command;
    if (command.verb == Verb::undo || command.verb == Verb::redo) {
        if (steps_.switch_step(command)) overlaid_.reset();
        return;
    }
    // Only the room can resolve a restore or a revert, but each is a step.
    auto change = change_of(overlay(confirmed), command);
    if (change || command.verb == Verb::restore || command.verb == Verb::revert)
        item.step = steps_.write(item.ticket, command.step_token);
    if (!change || (change->settings.empty() && change->edits.empty())) return;
    if (overlaid_) overlaid_->carry_out(*change);
    ++predicted_;
    item.prediction = std::make_unique<const ArtworkChange>(*std::move(change));
}

bool Pending::can_wait() const {
    constexpr std::size_t many_in_flight = 64;
    constexpr std::size_t worth_a_write = 2048;
    return sent_ - settled_ >= many_in_flight && newest_ - sent_ < worth_a_write;
}

void Pending::settle(Ticket newest) {
    settled_ = std::clamp(newest, settled_, newest_);
    sent_ = std::max(sent_, settled_);
    for (; !commands_.empty() && commands_.front().last() <= settled_; commands_.pop_front()) {
        if (commands_.front().prediction) --predicted_;
        bytes_ -= commands_.front().bytes;
    }
    if (commands_.empty()) steps_ = {};
    overlaid_.reset();
}

bool Pending::is_full(std::size_t most_commands) const {
    return size() >= most_commands || bytes_ >= max_pending_bytes;
}

void Pending::send(proto::Commands& message, bool with_dots) {
    // No command can follow dots in a message, so a short run goes as ordinary commands.
    constexpr std::size_t least_dots = 16;
    message.set_first_counter(sent_ + 1);
    message.set_settled(settled_);
    for (std::size_t bytes = 0; has_unsent() && bytes < packet_bytes;) {
        const Item& item = item_of(sent_ + 1);
        if (const std::size_t unsent = item.last() - sent_; with_dots && unsent >= least_dots) {
            sent_ = item.last();
            return set_dots(item.command, std::span(item.dots).last(unsent), message);
        }
        encode(item.command_of(++sent_), *message.add_commands());
        bytes += item.bytes;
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
